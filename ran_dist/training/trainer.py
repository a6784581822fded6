"""The training loop of all models. It is data-parallel whenever a process group exists."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, distributed, nn

from ran_dist.config import Trial
from ran_dist.models.network import Network, Output
from ran_dist.training import metrics, micro_batching
from ran_dist.training.epoch import EpochResult
from ran_dist.training.hardware import Hardware
from ran_dist.training.losses import CrossEntropyLoss, Loss
from ran_dist.training.samplers import BatchSource, get_worker_info, sample_training_batches, split_evaluation_batches

WARMUP_FRACTION = 0.05

type ValidationFunction = Callable[[], dict[str, float]]


class TrainingStatistics(NamedTuple):
    """The measurements of one pass over the training data."""

    mean_loss: float
    samples_per_second: float
    data_wait_fraction: float


class Trainer:
    """Trains `network` with the settings of `trial`, and holds the optimiser and the training progress.

    The default `loss` is the cross-entropy.
    """

    def __init__(
        self, network: Network, trial: Trial, class_count: int, hardware: Hardware, loss: Loss | None = None
    ) -> None:
        self.network = hardware.move_module(network)
        self.trial = trial
        self._class_count = class_count
        self._loss = loss or CrossEntropyLoss()
        self.hardware = hardware
        self.epoch = 0
        self.best_epoch = 0
        self.best_ranking_key = (-math.inf, -math.inf)
        self.history: list[EpochResult] = []
        self.micro_batch_size: int | None = None
        """The maximum number of samples in one forward pass. On a GPU, the first step determines it."""

        parameter_groups = [{"params": list(network.head.parameters()), "peak": trial.lr}]
        if network.encoder is not None:
            encoder_lr = trial.lr if trial.backbone_lr is None else trial.backbone_lr
            parameter_groups.append({"params": list(network.encoder.parameters()), "peak": encoder_lr})
        self.optimizer = torch.optim.AdamW(parameter_groups, weight_decay=trial.weight_decay, fused=True)

        self.parallel_network: nn.Module = network
        if get_worker_info().world_size > 1:
            # Some backbones have layers after their feature map, which get no gradient.
            self.parallel_network = nn.parallel.DistributedDataParallel(network, find_unused_parameters=True)

    def run_epochs(
        self,
        train_source: BatchSource,
        validation: BatchSource | ValidationFunction,
        metric: str,
        deadline: float = math.inf,
        pruning_thresholds: Mapping[int, float] | None = None,
    ) -> Iterator[EpochResult]:
        """Train and validate, and yield the result of each epoch.

        `validation` is either data to classify or a function that returns the scores. If it returns none, the latest
        epoch is the best. At `deadline`, a `time.time` value, the current epoch ends early and is the last. An epoch
        whose `metric` is below its entry in `pruning_thresholds` is the last too.
        """
        if train_source.head_fit_sample_count and not self.epoch:
            self._fit_head(train_source)
        thresholds = pruning_thresholds or {}
        is_last = self.epoch >= self.trial.epochs or bool(self.history and self.history[-1].last)
        while not is_last:
            statistics = self.train_epoch(train_source, deadline)
            scores = self._validate_classifier(validation) if isinstance(validation, BatchSource) else validation()
            self.epoch += 1
            if not math.isfinite(statistics.mean_loss + scores.get("loss", 0)):
                raise FloatingPointError(f"the loss diverged in epoch {self.epoch}; lower the learning rate")
            ranking_key = metrics.get_ranking_key(scores, metric) if scores else (self.epoch, 0)
            if ranking_key > self.best_ranking_key:
                self.best_ranking_key = ranking_key
                self.best_epoch = self.epoch
            is_pruned = self.epoch in thresholds and scores[metric] < thresholds[self.epoch]
            should_stop_early = is_pruned or 0 < self.trial.patience <= self.epoch - self.best_epoch
            is_last = self._is_past_deadline(deadline) or should_stop_early or self.epoch >= self.trial.epochs
            result = EpochResult(
                number=self.epoch,
                train_loss=statistics.mean_loss,
                scores=scores,
                best=self.best_epoch == self.epoch,
                last=is_last,
                samples_per_second=statistics.samples_per_second,
                data_wait=statistics.data_wait_fraction,
            )
            self.history.append(result)
            yield result

    def train_epoch(self, source: BatchSource, deadline: float = math.inf) -> TrainingStatistics:
        """Run one optimiser step for each batch of `source`, stopping after the step that passes `deadline`."""
        trial = self.trial
        hardware = self.hardware
        rank, world_size = get_worker_info()
        batches = sample_training_batches(
            len(source.labels), trial.batch_size, trial.seed, self.epoch, rank, world_size
        )
        class_weights = self._compute_class_weights(hardware.to_tensor(source.labels))
        # DDP averages gradients over workers. A common divisor weights all samples equally, whatever their shard size.
        loss_divisor = len(source.labels) / len(batches) / world_size
        torch.manual_seed(hash((trial.seed, self.epoch, rank)))
        self.parallel_network.train()

        loss_and_sample_count = torch.zeros(2, device=hardware.device)
        data_wait_seconds = 0.0
        start_time = time.perf_counter()
        batch_request_time = start_time
        for step, batch in enumerate(hardware.prefetch_batches(source.load_training_batches(batches, self.epoch))):
            data_wait_seconds += time.perf_counter() - batch_request_time
            self._update_schedules((self.epoch + (step + 0.5) / len(batches)) / trial.epochs)
            loss_and_sample_count[0] += self._accumulate_gradients(batch, class_weights, loss_divisor)
            loss_and_sample_count[1] += len(batches[step])
            self.optimizer.step()
            self.optimizer.zero_grad()
            if self._is_past_deadline(deadline):
                break
            batch_request_time = time.perf_counter()
        total_loss, sample_count = _sum_across_workers(loss_and_sample_count).tolist()
        elapsed_seconds = time.perf_counter() - start_time
        return TrainingStatistics(
            mean_loss=total_loss / sample_count,
            samples_per_second=sample_count / elapsed_seconds,
            data_wait_fraction=data_wait_seconds / elapsed_seconds,
        )

    def _accumulate_gradients(self, batch: dict[str, Tensor], class_weights: Tensor, loss_divisor: float) -> Tensor:
        """Backpropagate each micro-batch of `batch`, and return the summed loss. DDP synchronizes on the last only."""

        def compute_micro_batch_loss(module: nn.Module, start: int, size: int) -> Tensor:
            micro_batch = {name: tensor[start : start + size] for name, tensor in batch.items()}
            return self._compute_loss(module, class_weights, **micro_batch)

        sample_count = len(batch["targets"])
        if self.micro_batch_size is None and self.hardware.device == "cuda":
            compute_probe_loss = partial(compute_micro_batch_loss, self.network, 0)
            self.micro_batch_size = micro_batching.find_micro_batch_size(self.network, compute_probe_loss, sample_count)
        micro_batch_size = self.micro_batch_size or sample_count
        no_sync = getattr(self.parallel_network, "no_sync", nullcontext)
        losses = []
        for start in range(0, sample_count, micro_batch_size):
            is_last = start + micro_batch_size >= sample_count
            with nullcontext() if is_last else no_sync():
                loss = compute_micro_batch_loss(self.parallel_network, start, micro_batch_size)
                (loss / loss_divisor).backward()
            losses.append(loss.detach())
        return torch.stack(losses).sum()

    def _fit_head(self, source: BatchSource) -> None:
        rows = sample_training_batches(
            len(source.labels), source.head_fit_sample_count, self.trial.seed, 0, rank=0, world_size=1
        )[0]
        (inputs,) = source.load([rows], 0)
        extras = {name: self.hardware.to_tensor(values) for name, values in source.get_extras(rows, 0).items()}
        self.network.head.fit(self.hardware.to_tensor(inputs).float(), **extras)

    def _compute_loss(
        self, module: nn.Module, class_weights: Tensor, inputs: Tensor, targets: Tensor, **extras: Tensor
    ) -> Tensor:
        """Return the loss summed over the samples."""
        extra_targets = {name: extras.pop(name) for name in self._loss.extra_target_names}
        with self.hardware.autocast():
            output: Output = module(inputs, **extras)
        return self._loss.compute_sum(output, targets, extra_targets, class_weights, self.trial)

    def _validate_classifier(self, source: BatchSource) -> dict[str, float]:
        batch_size = (
            self.micro_batch_size * get_worker_info().world_size if self.micro_batch_size else self.trial.batch_size
        )
        logits = predict(self.network, source, self._class_count, batch_size, self.hardware)
        return metrics.compute_validation_scores(logits, torch.tensor(source.labels))

    def _compute_class_weights(self, labels: Tensor) -> Tensor:
        """Return one weight per class, such that the mean weight over `labels` is 1."""
        sample_counts = labels.bincount(minlength=self._class_count).float()
        if not self.trial.class_weights:
            return torch.ones_like(sample_counts)
        return len(labels) / (sample_counts.count_nonzero() * sample_counts.clamp(min=1))

    def _update_schedules(self, progress: float) -> None:
        """Pass `progress`, the completed fraction of training, to the head, and set the learning rates for it."""
        self.network.head.set_progress(progress)
        lr_factor = 1.0
        if self.trial.schedule == "cosine":
            lr_factor = min(progress / WARMUP_FRACTION, 1) * (1 + math.cos(math.pi * progress)) / 2
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * lr_factor

    def _is_past_deadline(self, deadline: float) -> bool:
        """Return whether the clock of any worker has passed `deadline`, so that all stop at the same step."""
        is_past = time.time() > deadline
        if deadline == math.inf or not distributed.is_initialized():  # The all-reduce would synchronize the GPU.
            return is_past
        return bool(_sum_across_workers(torch.tensor(float(is_past), device=self.hardware.device)))


def predict(network: Network, source: BatchSource, class_count: int, batch_size: int, hardware: Hardware) -> Tensor:
    """Return the logits of all samples of `source` in order, on every worker. Each sample is computed once."""
    rank, world_size = get_worker_info()
    batches = split_evaluation_batches(len(source.labels), math.ceil(batch_size / world_size), rank, world_size)
    logits = torch.zeros(len(source.labels), class_count, device=hardware.device)
    network.eval()
    with torch.no_grad(), hardware.autocast():
        rows_and_inputs = zip(batches, source.load(batches, None), strict=True)
        for batch in hardware.prefetch_batches({"rows": rows, "inputs": inputs} for rows, inputs in rows_and_inputs):
            logits[batch["rows"]] = network(batch["inputs"]).logits
    return _sum_across_workers(logits).cpu()


def _sum_across_workers(values: Tensor) -> Tensor:
    if distributed.is_initialized():
        distributed.all_reduce(values)
    return values
