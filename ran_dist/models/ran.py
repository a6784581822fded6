"""RAN, the Regional Attention Network, and its ablations.

regions -> squeeze-and-excitation with a skip connection -> self-attention -> co-attention -> classifier

Dimensions: B batch, R regions (the whole image is the last), D channels, A hidden units of the attention.
"""

from collections.abc import Sequence
from typing import Any, Literal

import torch
from torch import Tensor, nn

from ran_dist.config import Trial
from ran_dist.models import regions
from ran_dist.models.network import Head, Output

SE_RATIO = 16
ATTENTION_UNITS = 32

# The vectors that squeeze-and-excitation is applied to.
type SEScope = Literal["all", "regions", "image", "none"]


class SqueezeExcite(nn.Module):
    """Computes f + f * sigmoid(W2 relu(W1 f)). If `copy_count` is 1, all regions share their weights."""

    def __init__(self, width: int, copy_count: int) -> None:
        super().__init__()
        hidden_size = max(width // SE_RATIO, 1)
        self.squeeze = nn.Parameter(torch.empty(copy_count, width, hidden_size).uniform_(-1, 1) * width**-0.5)
        self.squeeze_bias = nn.Parameter(torch.zeros(copy_count, 1, hidden_size))
        self.excite = nn.Parameter(torch.empty(copy_count, hidden_size, width).uniform_(-1, 1) * hidden_size**-0.5)
        self.excite_bias = nn.Parameter(torch.zeros(copy_count, 1, width))

    def forward(self, f_RBD: Tensor) -> Tensor:
        """Return `f_RBD` plus its channel-gated copy."""
        f = f_RBD.reshape(len(self.squeeze), -1, f_RBD.shape[-1])
        hidden = torch.baddbmm(self.squeeze_bias, f, self.squeeze).relu()
        gate = torch.baddbmm(self.excite_bias, hidden, self.excite).sigmoid()
        return torch.addcmul(f, f, gate).view(f_RBD.shape)


class RegionAttention(nn.Module):
    """Self-attention (Eq. 3) and co-attention (Eq. 4), reduced to one weight per region.

    The output is sum_r a_r l_r with l_r = sum_s alpha_rs f_s, which is sum_s w_s f_s with w = a alpha. So the
    l_r are never formed. The biases b_g and b_c are left out, as a softmax cancels them.
    """

    def __init__(self, width: int, softmax: str) -> None:
        super().__init__()
        self.softmax = softmax
        self.project = nn.Linear(width, 2 * ATTENTION_UNITS + 1, bias=False)  # W_h, W_h' and W_c
        self.bias = nn.Parameter(torch.zeros(ATTENTION_UNITS))
        self.score = nn.Parameter(torch.empty(ATTENTION_UNITS).uniform_(-1, 1) * ATTENTION_UNITS**-0.5)  # W_g

    def forward(self, f_RBD: Tensor) -> Tensor:
        """Return the weight of each region of `f_RBD`, as [B, R]."""
        projected = self.project(f_RBD).transpose(0, 1).contiguous()
        query_BRA, key_BRA, co_attention_BR1 = projected.split(ATTENTION_UNITS, dim=-1)
        # tanh(x) = 2 sigmoid(2x) - 1. The softmax cancels the 1 as well, and sigmoid is far faster on a CPU.
        h_BRRA = (2 * (query_BRA + self.bias)[:, :, None] + 2 * key_BRA[:, None]).sigmoid_()
        g_BRR = h_BRRA @ (2 * self.score)
        alpha_BRR = g_BRR.softmax(-1) if self.softmax == "rows" else g_BRR.flatten(1).softmax(-1).view_as(g_BRR)
        alpha_BRR = alpha_BRR * (1 - torch.eye(len(f_RBD), device=f_RBD.device))
        a_BR1 = (alpha_BRR @ co_attention_BR1).softmax(1)
        weights_BR: Tensor = (a_BR1.transpose(1, 2) @ alpha_BRR).squeeze(1)
        return weights_BR


class RAN(Head):
    """The RAN head, whose `se` and `attention` arguments select an ablation."""

    prefers_bfloat16 = True
    matrix: Tensor

    def __init__(self, trial: Trial, width: int, class_count: int, *, se_scope: SEScope, use_attention: bool) -> None:
        super().__init__()
        self.region_count = trial.regions
        self.image_vector = trial.image_vector
        self.grid_size = regions.LAYOUTS[trial.regions].grid_size
        self.register_buffer("matrix", regions.build_region_matrix(trial.regions), persistent=False)

        self.se_scope = se_scope
        excited_count = {"all": trial.regions + 1, "regions": trial.regions, "image": 1, "none": 0}[se_scope]
        copy_count = excited_count if trial.se_weights == "per-region" else 1
        self.se = SqueezeExcite(width, copy_count) if excited_count else None
        self.attention = RegionAttention(width, trial.softmax) if use_attention else None

        self.norm = nn.LayerNorm(width) if trial.layer_norm else nn.Identity()
        self.image_norm = nn.LayerNorm(width) if trial.layer_norm and trial.image_vector else nn.Identity()
        self.dropout = nn.Dropout(trial.dropout)
        self.classifier = nn.Linear(2 * width if trial.image_vector else width, class_count)

    def forward(self, features: Tensor) -> Output:
        """Classify `features`, which are the cell means and the image vector as [B, 30, D]."""
        cells = features[:, regions.get_cell_slice(self.grid_size)].transpose(0, 1)
        f_RBD = self._apply_se((self.matrix @ cells.flatten(1)).unflatten(1, cells.shape[1:]))
        if self.attention is None:
            pooled_BD = f_RBD.mean(0)
            attention_BR = None
        else:
            weights_BR = self.attention(f_RBD)
            pooled_BD = (weights_BR[:, None] @ f_RBD.transpose(0, 1)).squeeze(1)
            attention_BR = nn.functional.normalize(weights_BR.detach(), p=1, dim=1, eps=1e-30)
        vectors = [self.norm(pooled_BD)]
        if self.image_vector:
            vectors.append(self.image_norm(features[:, -1]))
        logits = self.classifier(self.dropout(torch.cat(vectors, dim=1)))
        return Output(logits, attention_BR, before=None if attention_BR is None else f_RBD[-1], after=pooled_BD)

    def _apply_se(self, f_RBD: Tensor) -> Tensor:
        if self.se is None:
            return f_RBD
        if self.se_scope == "regions":
            return torch.cat([self.se(f_RBD[:-1]), f_RBD[-1:]])
        if self.se_scope == "image":
            return torch.cat([f_RBD[:-1], self.se(f_RBD[-1:])])
        excited_RBD: Tensor = self.se(f_RBD)
        return excited_RBD

    def describe(self, attention: Tensor, window: Sequence[float]) -> dict[str, Any]:
        """Return `attention` per grid cell and per region, with each region's box in the pixels of `window`."""
        left, top, right, bottom = window
        origin = torch.tensor([left, top] * 2)
        cell_size = torch.tensor([right - left, bottom - top] * 2) / self.grid_size
        boxes = (origin + cell_size * torch.tensor(regions.list_region_boxes(self.region_count))).round().int().tolist()
        return {
            "window": boxes[-1],
            "map": (attention @ self.matrix.cpu()).view(self.grid_size, self.grid_size).tolist(),
            "regions": [{"box": box, "weight": weight} for box, weight in zip(boxes, attention.tolist(), strict=True)],
        }
