"""Finds near-duplicate files by locality-sensitive hashing of their perceptual hashes, without comparing all pairs."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ran_dist.media import perceptual_hash

# The perceptual hashes are sorted by each of this many 64-bit random-projection signatures.
SIGNATURE_COUNT = 16
# In each order, a hash is compared with this many successors, if their signatures are within the Hamming distance.
NEIGHBOUR_COUNT = 2
MAX_HAMMING_DISTANCE = 14
# Limits on the difference between near-duplicates, in standard deviations. The limit for a single element separates
# two poses in front of the same background.
MAX_ELEMENT_DIFFERENCE = 0.45
MAX_RMS_DIFFERENCE = 0.1
# The relative tolerance for the lengths of near-duplicate sequences.
LENGTH_TOLERANCE = 0.03
# A larger cluster with several labels is a static scene, whose changes are too small for a perceptual hash.
MAX_MIXED_LABEL_CLUSTER_SIZE = 20
CHUNK_SIZE = 2**14


class HashedFile(NamedTuple):
    """The properties of one file that duplicate detection uses."""

    perceptual_hash: np.ndarray
    length: float
    """The length of a sequence, or 1 for an image."""
    label: str


def find_originals(files: Mapping[str, HashedFile]) -> dict[str, str]:
    """Map each digest of `files` that has near-duplicates to the lowest digest of its cluster."""
    representatives: dict[str, str] = {}
    for cluster in find_near_duplicates(files):
        if len(cluster) <= MAX_MIXED_LABEL_CLUSTER_SIZE or len({files[digest].label for digest in cluster}) == 1:
            representatives.update(dict.fromkeys(cluster, cluster[0]))
    return representatives


def find_near_duplicates(files: Mapping[str, HashedFile]) -> list[list[str]]:
    """Return the sorted clusters of two or more digests of `files` that have similar perceptual hashes."""
    digests = sorted(files)
    if len(digests) < 2:
        return []
    hashes = np.array([files[digest].perceptual_hash for digest in digests])
    lengths = np.array([files[digest].length for digest in digests])
    if hashes.ndim > 2:  # Images also match their horizontal flips.
        hashes = np.concatenate([hashes, hashes[..., ::-1]])
        lengths = np.tile(lengths, 2)
    pairs = _find_similar_pairs(hashes.reshape(len(hashes), -1), lengths) % len(digests)
    clusters = defaultdict(list)
    for digest, component in zip(digests, find_connected_components(pairs, len(digests)), strict=True):
        clusters[component].append(digest)
    return [cluster for cluster in clusters.values() if len(cluster) > 1]


def find_connected_components(edges: np.ndarray, node_count: int) -> np.ndarray:
    """Return the id of each node's connected component in the undirected graph with `edges` of shape [2, N]."""
    from scipy import sparse  # A top-level import would delay every process that decodes or predicts.

    graph = sparse.coo_array((np.ones(edges.shape[1], bool), edges), shape=(node_count, node_count))
    component_ids: np.ndarray = sparse.csgraph.connected_components(graph, directed=False)[1]
    return component_ids


def _find_similar_pairs(vectors: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Return the indices of the pairs of near-duplicate `vectors`, with shape [2, N]."""
    similar_pairs = []
    for pair_ids in _split_into_chunks(_find_candidate_pairs(vectors)):
        pairs = np.array(np.divmod(pair_ids, len(vectors)))
        first, second = pairs
        differences = np.abs(vectors[first].astype(np.float32) - vectors[second]) / perceptual_hash.LEVELS_PER_STD
        has_similar_elements = differences.max(1) <= MAX_ELEMENT_DIFFERENCE
        has_small_rms = np.square(differences).mean(1) <= MAX_RMS_DIFFERENCE**2
        has_similar_length = np.isclose(lengths[first], lengths[second], rtol=LENGTH_TOLERANCE)
        similar_pairs.append(pairs[:, has_similar_elements & has_small_rms & has_similar_length])
    return np.concatenate(similar_pairs, axis=1)


def _find_candidate_pairs(vectors: np.ndarray) -> np.ndarray:
    """Return the distinct pairs of `vectors` with similar signatures, each as ``len(vectors) * first + second``."""
    hyperplanes = np.random.default_rng(0).standard_normal((vectors.shape[1], 64 * SIGNATURE_COUNT), np.float32)
    sign_bits = np.concatenate([np.packbits(chunk @ hyperplanes > 0, axis=1) for chunk in _split_into_chunks(vectors)])
    pair_ids = []
    for signatures in sign_bits.view(">u8").T.astype(np.uint64):
        order = signatures.argsort(kind="stable")
        for shift in range(1, NEIGHBOUR_COUNT + 1):
            pairs = np.sort([order[:-shift], order[shift:]], axis=0)
            hamming_distances = np.bitwise_count(signatures[pairs[0]] ^ signatures[pairs[1]])
            first, second = pairs[:, hamming_distances <= MAX_HAMMING_DISTANCE]
            pair_ids.append(len(vectors) * first + second)
    return np.unique(np.concatenate(pair_ids))


def _split_into_chunks(array: np.ndarray) -> list[np.ndarray]:
    return np.array_split(array, len(array) // CHUNK_SIZE + 1)
