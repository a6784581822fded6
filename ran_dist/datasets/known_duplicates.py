"""Finds the near-duplicates of a model's training files from the perceptual hashes that the model stores."""

from collections.abc import Mapping

from ran_dist.datasets import duplicate_detection, inspection
from ran_dist.datasets.manifest import Manifest
from ran_dist.datasets.perceptual_hashes import PerceptualHashes
from ran_dist.media import MODALITIES


def find_near_duplicates(manifest: Manifest, known: PerceptualHashes) -> set[str]:
    """Return the digests of the files in `manifest` that are near-duplicates of a file in `known`."""
    hashes = manifest.perceptual_hashes
    if not MODALITIES[manifest.kind].compute_precise_hash:
        return _match_hashes(hashes.primary, known.primary)

    duplicates = set()
    undecided = set()
    for group in duplicate_detection.find_near_duplicates({**hashes.primary, **known.primary}):
        known_digests = {digest for digest in group if digest in known.primary}
        # A known video has no detailed hash if its first frame and length were unique, so those two identify it.
        unique_labels = {known.primary[digest].label for digest in known_digests if digest not in known.detailed}
        for digest in set(group) - known_digests:
            if hashes.primary[digest].label in unique_labels:
                duplicates.add(digest)
            elif known_digests and digest not in hashes.detailed:
                undecided.add(digest)
    detailed = {**hashes.detailed, **inspection.compute_detailed_hashes(manifest, undecided)}
    return duplicates | _match_hashes(detailed, known.detailed)


def _match_hashes(
    hashes: Mapping[str, duplicate_detection.HashedFile], known: Mapping[str, duplicate_detection.HashedFile]
) -> set[str]:
    originals = duplicate_detection.find_originals({**hashes, **known})
    known_originals = {originals[digest] for digest in known if digest in originals}
    return {digest for digest in hashes if digest not in known and originals.get(digest) in known_originals}
