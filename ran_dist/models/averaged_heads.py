"""An ensemble of independently initialised and trained heads, whose outputs are averaged."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from ran_dist.models.network import Head, Output


class AveragedHeads(Head):
    """Runs all `heads` on the same features, and averages their outputs at inference."""

    def __init__(self, heads: Iterable[Head]) -> None:
        super().__init__()
        self.heads: Any = nn.ModuleList(heads)
        self.prefers_bfloat16 = bool(self.heads[0].prefers_bfloat16)

    def forward(self, features: Tensor) -> Output:
        """Return the mean output. In training the logits are [batch, classes, heads], so each head has its own loss."""
        values_by_field = zip(*(head(features) for head in self.heads), strict=True)
        stacked = Output._make(None if values[0] is None else torch.stack(values, -1) for values in values_by_field)
        return stacked if self.training else stacked.map_tensors(lambda tensor: tensor.mean(-1))

    def describe(self, attention: Tensor, window: Any) -> dict[str, Any]:
        """Return `attention` in the JSON format of the ensemble's heads."""
        return dict(self.heads[0].describe(attention, window))
