"""The result that the training loop reports after each epoch."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EpochResult:
    """The loss, validation scores and throughput of one epoch."""

    number: int
    """Counted from 1."""
    train_loss: float
    scores: dict[str, float]
    """The scores on the validation data."""
    best: bool
    last: bool
    samples_per_second: float
    data_wait: float
    """The fraction of the training time spent waiting for a batch."""

    @property
    def temperature(self) -> float:
        """The calibration temperature. It is 1 for a detector, whose segment scores are not probabilities."""
        return self.scores.get("temperature", 1.0)
