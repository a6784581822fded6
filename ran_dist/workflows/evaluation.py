"""Implements ``evaluate``, which scores a model on labelled data that it was not trained or selected on."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ran_dist import datasets
from ran_dist.datasets import class_directories, holdout, known_duplicates, labels
from ran_dist.datasets.manifest import HOLDOUT, UNSPLIT, Manifest
from ran_dist.datasets.perceptual_hashes import PerceptualHashes
from ran_dist.errors import UserError, format_list
from ran_dist.executors import selection
from ran_dist.executors.resources import PoolPlan
from ran_dist.inference import scoring
from ran_dist.inference.bundle import Bundle, ModelMetadata
from ran_dist.inference.predictor import Predictor
from ran_dist.progress import ProgressCounter, log_progress
from ran_dist.runtime import model_runner
from ran_dist.tracking.model_loader import LoadedModel
from ran_dist.workloads import feature_extraction


class _Selection(NamedTuple):
    split: str
    samples: Manifest


def evaluate_model(
    model: LoadedModel,
    data: str | Path,
    split: str | None,
    workers: int | None,
    dataset: str | None,
    protocol: str | None,
) -> dict[str, Any]:
    """Score `model` on `split` of `data`, excluding the samples that it has seen and their near-duplicates."""
    bundle = model.bundle
    metadata = bundle.metadata
    manifest = datasets.read(
        data,
        dataset,
        protocol,
        defaults={metadata.layout: metadata.protocol},
        model=(metadata.encoder.kind, metadata.encoder.preparation),
    )
    datasets.log_unreadable_files(manifest.unreadable)
    split, samples = _select_split(manifest, split, metadata)
    if unknown_classes := sorted(set(samples.classes) - set(metadata.classes)):
        raise UserError(
            f"The model has no class {format_list(unknown_classes)}. Its classes are {format_list(metadata.classes)}."
        )

    seen_digests = _find_seen_digests(bundle, manifest, split)
    unseen_samples = _exclude_seen_samples(samples, seen_digests)
    seen_count = len(samples) - len(unseen_samples)
    if any(unseen_samples.get_column("span")):
        bundle = _remove_frame_limit(bundle)
    if workers is None:
        predictions = predict_in_process(Predictor(bundle), unseen_samples)
    else:
        predictions = _predict_on_ray(bundle, unseen_samples, workers)
    read_errors = model_runner.get_read_errors(predictions)
    labels.require_no_lost_class(unseen_samples, unseen_samples.drop_unreadable(read_errors))
    unseen_samples = unseen_samples.drop_unreadable(read_errors)
    datasets.log_unreadable_files(unseen_samples.unreadable[len(manifest.unreadable) :])
    # A model stores no subjects or groups, so those are taken from the seen files that this data contains.
    seen_samples = manifest.filter_rows([digest in seen_digests for digest in manifest.get_column("digest")])
    result = scoring.EvaluationResult.from_predictions(
        unseen_samples, metadata.classes, predictions, metadata.temperature, seen_samples
    )
    scores = scoring.summarize_folds([result])
    return {
        "name": model.name,
        "version": model.version,
        "split": split,
        "seen": seen_count,
        **scores,
        "demo": metadata.demo,
        "unreadable": unseen_samples.unreadable,
    }


def _exclude_seen_samples(samples: Manifest, seen_digests: set[str]) -> Manifest:
    unseen_samples = samples.filter_rows([digest not in seen_digests for digest in samples.get_column("digest")])
    if not len(unseen_samples):
        raise UserError(
            f"The model was trained or selected on all {len(samples):,} of these samples, or on near-duplicates of "
            "them. Evaluate it on new samples."
        )
    if seen_count := len(samples) - len(unseen_samples):
        log_progress(
            f"Left out {seen_count:,} sample(s) that the model was trained or selected on, or their near-duplicates."
        )
    return unseen_samples


def _remove_frame_limit(bundle: Bundle) -> Bundle:
    """Remove the preprocessor's frame limit, which applies to one clip and not to the video that contains it."""
    encoder = bundle.metadata.encoder
    if not encoder.preparation.get("most"):
        return bundle
    encoder = replace(encoder, preparation=encoder.preparation | {"most": None})
    return replace(bundle, metadata=replace(bundle.metadata, encoder=encoder))


def _find_seen_digests(bundle: Bundle, manifest: Manifest, split: str) -> set[str]:
    """Return the digests to exclude from `split`: the training and validation files, and their near-duplicates."""
    seen = {*bundle.seen_digests["train"], *(bundle.seen_digests["val"] if split != "val" else ())}
    digests = manifest.get_column("digest")
    seen_originals = set(manifest.filter_rows([digest in seen for digest in digests]).get_original_digests())
    originals = zip(digests, manifest.get_original_digests(), strict=True)
    local_duplicates = {digest for digest, original in originals if original in seen_originals}
    duplicates = set(local_duplicates)
    if bundle.perceptual_hashes is None:
        log_progress(
            "This model stores no perceptual hashes, so a near-duplicate is found only if the data has its original."
        )
    else:
        known_hashes = PerceptualHashes.from_bytes(bundle.perceptual_hashes).select(seen)
        duplicates |= known_duplicates.find_near_duplicates(manifest, known_hashes)
    if split in ("val", "test", HOLDOUT):
        # A leak between the data's own splits stays in the score and is reported as leaked, as `tune` does.
        duplicates -= local_duplicates
    return seen | duplicates


def _select_split(manifest: Manifest, split: str | None, metadata: ModelMetadata) -> _Selection:
    """Select `split`, creating it as `tune` did if the data lacks it. Default: the test split, else all samples."""
    default_split = "test" if "test" in manifest.split_counts else UNSPLIT
    split = (class_directories.parse_split_name(split) or split.lower()) if split else default_split
    if split == UNSPLIT:
        return _Selection(split, manifest)
    if split not in manifest.split_counts and {UNSPLIT, "train"} & manifest.split_counts.keys():
        conditions = [
            condition
            for condition in metadata.holdout
            if holdout.parse_condition(condition)[0] in holdout.count_attribute_values(manifest)
        ]
        (manifest,) = holdout.create_partitions(manifest, conditions, 1, metadata.val_fraction, metadata.test_fraction)
    if split not in manifest.split_counts:
        raise UserError(
            f"The data has no split {split!r}. Choose from: {', '.join([*manifest.split_counts, UNSPLIT])}."
        )
    return _Selection(split, manifest.select_splits(split))


def predict_in_process(predictor: Predictor, manifest: Manifest) -> dict[str, model_runner.SamplePrediction]:
    """Run `predictor` on `manifest` in this process, and return the predictions by input key."""
    predictions: dict[str, model_runner.SamplePrediction] = {}
    progress = ProgressCounter("Scored", len(manifest.group_rows_by_input()))
    for batch in predictor.predict_manifest(manifest):
        predictions |= batch
        progress.add(len(batch))
    return predictions


def _predict_on_ray(bundle: Bundle, manifest: Manifest, workers: int) -> dict[str, model_runner.SamplePrediction]:
    selection.validate_worker_count(workers)
    sample_location = manifest.get_column("location")[0]
    with selection.open_executor(bundle.metadata.precision, workers, sample_location, use_ray=True) as executor:
        pool = PoolPlan(workers, executor.resources.get_worker_request(workers))
        return feature_extraction.predict_manifest(bundle, manifest, executor, pool)
