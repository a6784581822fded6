"""The base class and the helpers of the sequence models.

Each model reads features [B, T, K, F], for T steps of K parts (joints) with F features, and a mask [B, T, K] of the
parts that are present. Missing parts are zero. Its attention is [B, T, K], and sums to 1 for each sample.
"""

from torch import Tensor, nn

from ran_dist.config import Trial
from ran_dist.models.network import Output


class SequenceModel(nn.Module):
    """Maps the features of a sequence, and the mask of its present parts, to an `Output`."""

    def set_progress(self, progress: float) -> None:
        """Receive `progress`, the completed fraction of the training, before each training step."""


class LockedDropout(nn.Dropout):
    """Drops the same units at every step of [B, T, H]. A mask per step would take a seventh of a CPU's time."""

    def forward(self, states: Tensor) -> Tensor:
        """Apply one dropout mask per sample to `states`, in training only."""
        if not self.training:
            return states
        mask_B1H = super().forward(states.new_ones(len(states), 1, states.shape[2]))
        return states * mask_B1H


def average_steps(values_BTx: Tensor, present_BT: Tensor) -> Tensor:
    """Return the mean of `values_BTx` over the steps where `present_BT` is true."""
    return (values_BTx * present_BT[..., None]).sum(1) / present_BT.sum(1, keepdim=True).clamp(min=1)


def normalize_attention(weights_BTK: Tensor) -> Tensor:
    """Return `weights_BTK` detached, and scaled to sum to 1 for each sample."""
    return nn.functional.normalize(weights_BTK.detach(), p=1, dim=(1, 2), eps=1e-30)


class MeanOverFrames(SequenceModel):
    """The order-invariant baseline: a linear classifier on the mean of the steps."""

    def __init__(self, trial: Trial, part_count: int, width: int, class_count: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(trial.dropout)
        self.classifier = nn.Linear(part_count * width, class_count)

    def forward(self, x_BTKF: Tensor, present_BTK: Tensor) -> Output:
        """Classify the mean of `x_BTKF` over the steps that have a present part."""
        mean_BD = average_steps(x_BTKF.flatten(2), present_BTK.any(2))
        return Output(self.classifier(self.dropout(mean_BD)), None, after=mean_BD)
