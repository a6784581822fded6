"""Creates the partitions that a sweep runs on. ``check`` calls it too, so that both refuse the same data."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ran_dist.config import Settings
from ran_dist.datasets import holdout, labels
from ran_dist.datasets.manifest import Manifest, get_file_id
from ran_dist.datasets.perceptual_hashes import PerceptualHashes
from ran_dist.errors import UserError, format_list
from ran_dist.media import video


def create_partitions(manifest: Manifest, settings: Settings) -> list[Manifest]:
    """Return the partition of the registered model, followed by the cross-validation folds, if there are any."""
    # Partitions are sent to every worker, and no worker needs the hashes.
    manifest = replace(manifest, perceptual_hashes=PerceptualHashes())
    partitions = holdout.create_partitions(
        manifest, settings.holdout, settings.folds, settings.val_fraction, settings.test_fraction
    )
    if manifest.untrimmed:
        for partition in partitions:
            _require_whole_recordings(partition, manifest)
    if manifest.kind == "video" and not manifest.preprocessor_arguments:
        preprocessor_arguments = _choose_video_preprocessing(partitions)
        partitions = [replace(partition, preprocessor_arguments=preprocessor_arguments) for partition in partitions]
    for note in labels.describe_unscored_classes(partitions):
        partitions[0] = partitions[0].with_note(note)
    return partitions


def collect_notes(partitions: Sequence[Manifest]) -> list[str]:
    """Return the distinct notes of all `partitions`."""
    return list(dict.fromkeys(note for partition in partitions for note in partition.notes))


def _choose_video_preprocessing(partitions: Sequence[Manifest]) -> dict[str, float]:
    """Choose the frame rate without test annotations. All `partitions` share it, because they share one cache."""
    if not any(partitions[0].get_column("span")):
        return {"rate": _choose_frame_rate(partitions[0]), "most": video.MAX_FRAMES_PER_CLIP}
    # With folds, the first partition trains on samples that the folds test, so each fold must agree by itself.
    rates = {_choose_frame_rate(partition) for partition in partitions[1:] or partitions}
    if len(rates) > 1:
        choices = " or ".join(f"--fps {rate:g}" for rate in sorted(rates))
        raise UserError(f"The training data of different folds suits different frame rates. Give {choices}.")
    return {"rate": rates.pop()}


def _choose_frame_rate(partition: Manifest) -> float:
    development = partition.select_splits("train", "val")
    samples = zip(development.get_column("span"), development.get_column("length"), strict=True)
    return video.choose_frame_rate([span[1] - span[0] if span else length for span, length in samples])


def _require_whole_recordings(partition: Manifest, manifest: Manifest) -> None:
    """Raise `UserError` unless all actions of each recording in `manifest` are in the same split of `partition`."""
    split_by_id = dict(zip(partition.get_column("id"), partition.get_column("split"), strict=True))
    splits_by_recording = defaultdict(set)
    for sample in manifest.table.select(["id", "span", "box"]).to_pylist():
        splits_by_recording[get_file_id(sample), str(sample["box"])].add(split_by_id.get(sample["id"], "no split"))
    for (file, _), splits in splits_by_recording.items():
        if len(splits) > 1:
            raise UserError(
                f"The actions of {file} are in different splits: {format_list(sorted(splits))}. "
                "A detector would take those "
                "of another split for background. Give all rows of a recording the same split and --holdout attribute."
            )
