"""The baseline for images: a linear probe."""

from torch import Tensor, nn

from ran_dist.config import Trial
from ran_dist.models.network import Head, Output


class LinearProbe(Head):
    """A linear classifier on the backbone's image vector."""

    def __init__(self, trial: Trial, width: int, class_count: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width) if trial.layer_norm else nn.Identity()
        self.dropout = nn.Dropout(trial.dropout)
        self.classifier = nn.Linear(width, class_count)

    def forward(self, features: Tensor) -> Output:
        """Classify the image vector, which is the last of `features`."""
        logits = self.classifier(self.dropout(self.norm(features[:, -1])))
        return Output(logits, None, after=features[:, -1])
