"""Builds a model from a finished trial, and evaluates it on samples that it was not trained on."""

from collections.abc import Container
from dataclasses import replace

from ran_dist import storage
from ran_dist.datasets.manifest import Manifest
from ran_dist.inference.bundle import Bundle, ModelMetadata
from ran_dist.inference.scoring import EvaluationResult
from ran_dist.media import Entry
from ran_dist.models import weights
from ran_dist.runtime import model_runner
from ran_dist.search import features
from ran_dist.search.context import SweepContext
from ran_dist.search.runtime import SweepRuntime
from ran_dist.tasks import detection
from ran_dist.training.hardware import Hardware
from ran_dist.trials.stage import TrialRecord
from ran_dist.workloads import feature_extraction


class TrialEvaluator:
    """Evaluates trials after the search, with the cached features and the executor of `runtime`."""

    def __init__(self, context: SweepContext, runtime: SweepRuntime) -> None:
        self.context = context
        """It is replaced whenever an evaluation finds more unreadable files."""
        self._runtime = runtime
        self._feature_entries: dict[str, dict[str, Entry]] = {}
        """The entries that were opened in the feature store, by backbone and input key."""

    def build_bundle(self, record: TrialRecord, seen_samples: Manifest, temperature: float) -> Bundle:
        """Return a bundle with the weights that the trial trained, which exclude those of a frozen backbone."""
        settings = self.context.settings
        metadata = ModelMetadata(
            classes=seen_samples.classes,
            trial=record.trial,
            encoder=self.context.encoders[record.trial.backbone],
            precision=settings.precision,
            trained_on_boxes=any(seen_samples.get_column("box")),
            scores={},
            demo=False,
            layout=seen_samples.layout,
            protocol=seen_samples.protocol,
            val_fraction=settings.val_fraction,
            test_fraction=settings.test_fraction,
            lengths=detection.compute_action_lengths(seen_samples),
            holdout=settings.holdout,
            temperature=temperature,
        )
        seen_digests = {
            split: sorted(set(seen_samples.select_splits(split).get_column("digest"))) for split in ("train", "val")
        }
        return Bundle(metadata, weights.from_bytes(storage.read(record.weights_location)), seen_digests)

    def add_frozen_weights(self, bundle: Bundle) -> Bundle:
        """Return `bundle` with the weights of its frozen backbone, which a trial does not store."""
        spec = bundle.metadata.encoder
        encoder_store = self._runtime.encoder_loader.encoder_store
        frozen_weights = encoder_store.load_weights(spec) if spec.name and bundle.metadata.trial.frozen else {}
        encoder_weights = {f"encoder.{name}": tensor for name, tensor in frozen_weights.items()}
        return replace(bundle, weights=encoder_weights | dict(bundle.weights))

    def evaluate_trial(
        self, record: TrialRecord, samples: Manifest, embedding_keys: Container[str] = ()
    ) -> EvaluationResult:
        """Evaluate the trial of `record` on `samples`, with the weights and temperature of its best epoch."""
        seen_samples = self.context.folds[record.fold]
        bundle = self.build_bundle(record, seen_samples, record.best_epoch.temperature)
        return self.evaluate_bundle(bundle, seen_samples, samples, embedding_keys)

    def evaluate_bundle(
        self, bundle: Bundle, seen_samples: Manifest, samples: Manifest, embedding_keys: Container[str] = ()
    ) -> EvaluationResult:
        """Run `bundle` on `samples`, skipping unreadable files. Keep embeddings for the inputs in `embedding_keys`."""
        executor = self._runtime.executor
        metadata = bundle.metadata
        backbone = metadata.trial.backbone
        reads_files = not self.context.pipeline.reads_cache(frozen=metadata.trial.frozen)
        samples = samples.drop_unreadable(self.context.read_errors)
        feature_store = None
        if not reads_files:  # The features are stored, so that the next sweep need not run the backbone again.
            feature_store = self._runtime.encoder_loader.encoder_store.get_feature_store(
                metadata.encoder, bf16=self.context.resources.hardware.bf16
            )
            if not self._feature_entries.get(backbone, {}).keys() >= set(samples.get_input_keys()):
                self.context, samples = features.extract_features(self.context, self._runtime, backbone, samples)
                self._feature_entries.setdefault(backbone, {}).update(
                    feature_store.load_entries(samples.get_input_keys())
                )
        if not len(samples):
            predictions = {}
        elif metadata.trial.frozen:
            head_runner = replace(bundle.build_runner(Hardware("cpu", bf16=False), None), embedding_keys=embedding_keys)
            predictions = head_runner.predict_samples(
                self._feature_entries[backbone], model_runner.group_spans_by_input(samples)
            )
        else:
            pool = executor.plan_pool(
                feature_extraction.estimate_workload(metadata.encoder, feature_extraction.count_frames(samples))
            )
            predictions = feature_extraction.predict_manifest(
                bundle, samples, executor, pool, feature_store, embedding_keys
            )
            self.context = self.context.add_read_errors(model_runner.get_read_errors(predictions))
        readable_samples = samples.drop_unreadable(self.context.read_errors)
        return EvaluationResult.from_predictions(
            readable_samples, metadata.classes, predictions, metadata.temperature, seen_samples
        )
