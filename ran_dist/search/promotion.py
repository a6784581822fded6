"""Registers a sweep's winner, and decides whether it becomes the champion."""

from typing import NamedTuple

from ran_dist import leases
from ran_dist.datasets.manifest import Manifest
from ran_dist.inference.bundle import Bundle
from ran_dist.progress import log_progress
from ran_dist.tracking import registry

FINGERPRINT_TAG = "ran_dist.data"


class Registration(NamedTuple):
    """A new model version, and whether it was promoted."""

    version: int
    is_champion: bool


def register_and_promote(name: str, bundle: Bundle, run_id: str, manifest: Manifest, metric: str) -> Registration:
    """Add a version of `name`. Promote it if it is the first, or has a better `metric` on the same data and split."""
    scores = bundle.metadata.scores
    score_name = f"val_{metric}"
    fingerprint = manifest.select_splits("train", "val").compute_fingerprint()
    tags = {FINGERPRINT_TAG: fingerprint, **scores}
    version = registry.register_version(name, bundle, run_id, {key: str(value) for key, value in tags.items()})
    with leases.get_host_lock("promotion"):
        return Registration(version, _promote_if_best(name, version, fingerprint, score_name, scores[score_name]))


def _promote_if_best(name: str, version: int, fingerprint: str, score_name: str, score: float) -> bool:
    champion = registry.get_champion(name)
    if champion and int(champion.version) != version:
        is_comparable = champion.tags.get(FINGERPRINT_TAG) == fingerprint
        champion_score = float(champion.tags.get(score_name, "nan"))
        if not (is_comparable and score > champion_score):
            qualifier = "" if is_comparable else ", on other data or another split"
            log_progress(
                f"Version {champion.version} stays champion, with {score_name} {champion_score:.1%}{qualifier}. "
                f"Version {version} has {score:.1%}. To serve it: ran-dist promote {name} {version}"
            )
            return False
    registry.promote_version(name, version)
    return True
