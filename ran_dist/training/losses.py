"""The interface between the training loop and a task's loss, and the default loss."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn import functional as F

from ran_dist.config import Trial
from ran_dist.models.network import Output


class Loss(ABC):
    """The function that training minimizes."""

    extra_target_names: tuple[str, ...] = ()
    """The extras of a batch that go to the loss instead of the network."""

    @abstractmethod
    def compute_sum(
        self, output: Output, targets: Tensor, extra_targets: Mapping[str, Tensor], class_weights: Tensor, trial: Trial
    ) -> Tensor:
        """Return the loss of `output`, summed over the samples."""


class CrossEntropyLoss(Loss):
    """The class-weighted cross-entropy, plus the head's regularisers."""

    def compute_sum(
        self, output: Output, targets: Tensor, extra_targets: Mapping[str, Tensor], class_weights: Tensor, trial: Trial
    ) -> Tensor:
        """Return the loss of `output`, summed over the samples and averaged over the heads of an ensemble."""
        logits_BCH = torch.atleast_3d(output.logits.float())  # Each head of an ensemble has its own logits.
        targets_BH = targets[:, None].expand(-1, logits_BCH.shape[2])
        losses_BH = F.cross_entropy(logits_BCH, targets_BH, reduction="none", label_smoothing=trial.label_smoothing)
        loss = losses_BH.mean(1) @ class_weights[targets]
        return loss if output.penalty is None else loss + output.penalty.sum()
