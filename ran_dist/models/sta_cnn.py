"""The STA module, which weights each channel of each step, and the head that inserts it between a 3D CNN's stages.

Dimensions: B batch, C channels, T steps, H and W the map's height and width.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ran_dist.config import Trial
from ran_dist.models.network import Output, StagedHead
from ran_dist.models.sequence import normalize_attention

REDUCTION_RATIO = 16
MIN_HIDDEN_CHANNELS = 8
# Augmentation: the minimum fraction of each side that a crop keeps, and the maximum relative change in brightness.
MIN_CROP_FRACTION = 0.7
MAX_BRIGHTNESS_CHANGE = 0.2


class STA(nn.Module):
    """Computes 2 sigmoid(conv2(relu(conv1(deconv(mean_HW X))))), which is 1 at initialisation, when conv2 is zero."""

    def __init__(self, channel_count: int) -> None:
        super().__init__()
        hidden_channels = max(channel_count // REDUCTION_RATIO, MIN_HIDDEN_CHANNELS)
        self.deconv = nn.ConvTranspose1d(channel_count, hidden_channels, 4, stride=2, padding=1)
        self.conv1 = nn.Conv1d(hidden_channels, hidden_channels, 4, stride=2, padding=1)
        self.conv2 = nn.Conv1d(hidden_channels, channel_count, 1)
        for parameter in self.conv2.parameters():
            nn.init.zeros_(parameter)

    def forward(self, x_BCTHW: Tensor) -> Tensor:
        """Return the weight of each channel and step of `x_BCTHW`, as [B, C, T]."""
        # Early in training the weights are so close to 1 that bfloat16 would round them to it.
        with torch.autocast(x_BCTHW.device.type, enabled=False):
            # Summed with the channels last, which is the memory layout.
            mean_BCT = x_BCTHW.movedim(1, -1).sum((2, 3)).mT.float() / (x_BCTHW.shape[3] * x_BCTHW.shape[4])
            weights_BCT: Tensor = 2 * self.conv2(self.conv1(self.deconv(mean_BCT)).relu()).sigmoid()
        return weights_BCT


class CNNHead(StagedHead):
    """A linear classifier on a 3D CNN's mean features, optionally with an STA module after each stage."""

    def __init__(self, trial: Trial, widths: Sequence[int], class_count: int, *, use_sta: bool) -> None:
        super().__init__()
        self.allow_flip = trial.flip
        # Initialised first, so that a seed gives the same classifier with and without the STA modules.
        self.classifier = nn.Linear(widths[-1], class_count)
        self.dropout = nn.Dropout(trial.dropout)
        self.gates = nn.ModuleList(map(STA, widths if use_sta else ()))

    def forward(self, encoder: nn.Module, pixels: Tensor, draws: Tensor | None = None) -> Output:
        """Classify `pixels`, augmented by `draws` if given, with `encoder`.

        The attention of a step is the product of its mean weights in all stages.
        """
        step_weights: list[Tensor] = []

        def apply_gate(stage_index: int, x_BCTHW: Tensor) -> Tensor:
            if not self.gates:
                return x_BCTHW
            weights_BCT = self.gates[stage_index](x_BCTHW)
            step_weights.append(F.interpolate(weights_BCT.detach().mean(1, keepdim=True), pixels.shape[1]))
            weights_BT11C = weights_BCT.mT.contiguous()[:, :, None, None].to(x_BCTHW.dtype)
            return (x_BCTHW.movedim(1, -1) * weights_BT11C).movedim(-1, 1)

        map_BCTHW = encoder(pixels if draws is None else augment_clips(pixels, draws, flip=self.allow_flip), apply_gate)
        with torch.autocast(pixels.device.type, enabled=False):
            mean_BC = map_BCTHW.float().mean((2, 3, 4))
            logits = self.classifier(self.dropout(mean_BC))
        attention_BT1 = normalize_attention(torch.stack(step_weights).prod(0).mT) if step_weights else None
        return Output(logits, attention_BT1, after=mean_BC)

    def describe(self, attention: Tensor, window: Any) -> dict[str, Any]:
        """Return no fields, since `attention` has only one value per step."""
        return {}


def augment_clips(pixels_BTHW3: Tensor, draws: Tensor, *, flip: bool) -> Tensor:
    """Return the clips with a random crop and brightness and, if `flip`, a random mirroring.

    Each clip's row of the uniform `draws` determines one augmentation for all its frames.
    """
    augmented_BTHW3 = pixels_BTHW3.new_empty(pixels_BTHW3.shape, dtype=torch.float)
    height, width = pixels_BTHW3.shape[2:4]
    for clip, target, clip_draws in zip(pixels_BTHW3, augmented_BTHW3, draws.tolist(), strict=True):
        height_draw, width_draw, top_draw, left_draw, brightness_draw, mirror_draw, *_ = clip_draws
        crop_height = round(height * (1 - height_draw * (1 - MIN_CROP_FRACTION)))
        crop_width = round(width * (1 - width_draw * (1 - MIN_CROP_FRACTION)))
        top = round(top_draw * (height - crop_height))
        left = round(left_draw * (width - crop_width))
        crop = clip.narrow(1, top, crop_height).narrow(2, left, crop_width)
        if flip and mirror_draw < 0.5:
            crop = crop.flip(2)
        crop = crop.contiguous().permute(0, 3, 1, 2)
        # A CPU resizes uint8 three times as fast as float, and a GPU does not support it.
        resized = F.interpolate(crop if crop.is_cpu else crop.float(), (height, width), mode="bilinear")
        target.copy_(resized.permute(0, 2, 3, 1)).mul_(1 + MAX_BRIGHTNESS_CHANGE * (2 * brightness_draw - 1))
    return augmented_BTHW3
