"""Video as a sequence of frame features: an image backbone's vectors for each frame, then a sequence model.

A frozen image backbone encodes no motion, so its map is also pooled with weights from the optical flow.
Dimensions: B batch, N frames, T steps, K parts, D channels, H and W the map's height and width, P its positions.
"""

from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ran_dist.config import Trial
from ran_dist.models import Model, backbones, regions
from ran_dist.models.image_encoder import ImageEncoder
from ran_dist.models.network import EncoderSpec, Head, Output
from ran_dist.models.sequence import LockedDropout, SequenceModel

REGION_COUNT = 8
# The indices of a frame's vectors: the cells of a 2x2 grid, the image vector, and those pooled by motion.
CELL_SLICE = slice(0, 4)
IMAGE_VECTOR_SLICE = slice(4, 5)
MOTION_SLICE = slice(5, 7)
# Flow is in fractions of the frame's side. A frame whose flow is everywhere far below this counts as static.
FLOW_NOISE_FLOOR = 2e-5
PART_WIDTH = 64


def build_spec(name: str, *, pretrained: bool) -> EncoderSpec:
    """Return the spec of the image backbone `name` as an encoder of video frames."""
    spec = backbones.build_spec(name, pretrained=pretrained)
    return replace(spec, kind="video", preparation={"size": spec.preparation["size"]})


class FrameEncoder(ImageEncoder):
    """Encodes 8-bit pixels [N, H, W, 3] and their optical flow [N, h, w, 2] as [N, 7, D]."""

    def forward(self, pixels: Tensor, flow: Tensor | None = None) -> Tensor:
        """Return the cell means, the image vector and the motion-pooled vectors. A missing `flow` counts as zero."""
        map_NDHW, image_vector_ND = self.encode_images(pixels)
        with torch.autocast(pixels.device.type, enabled=False):
            cells = regions.pool_cells(map_NDHW)[:, regions.get_cell_slice(2)]
            if flow is None:
                flow = pixels.new_zeros(len(pixels), 1, 1, 2).float()
            motion_vectors = pool_by_motion(map_NDHW, flow)
            return torch.cat([cells, image_vector_ND[:, None], motion_vectors], 1)


def pool_by_motion(map_NDHW: Tensor, flow_Nhw2: Tensor) -> Tensor:
    """Return `map_NDHW` pooled by the flow's speed, and by its signed downward velocity, as [N, 2, D]."""
    speed_Nhw = flow_Nhw2.norm(dim=-1)
    downward_Nhw = flow_Nhw2[..., 1]
    map_size = (map_NDHW.shape[2], map_NDHW.shape[3])
    speed_NP, downward_NP = F.adaptive_avg_pool2d(torch.stack([speed_Nhw, downward_Nhw]), map_size).flatten(2)
    speed_weights_NP = F.normalize(speed_NP.square() + FLOW_NOISE_FLOOR**2, p=1, dim=1, eps=1e-30)
    centred_downward_NP = downward_NP - downward_NP.mean(1, keepdim=True)
    downward_weights_NP = centred_downward_NP / (speed_NP + FLOW_NOISE_FLOOR).sum(1, keepdim=True)
    return torch.stack([speed_weights_NP, downward_weights_NP], 1) @ map_NDHW.flatten(2).transpose(1, 2)


class FrameHead(Head):
    """Standardises and projects the parts of each frame's features, and runs a sequence model on them."""

    prefers_bfloat16 = True
    matrix: Tensor
    mean: Tensor
    gain: Tensor

    def __init__(self, trial: Trial, width: int, class_count: int, model: Model) -> None:
        super().__init__()
        self.uses_regions = trial.frame_regions
        # Motion features would leak the frame order to the order-invariant baseline.
        self.uses_motion = trial.motion and not model.is_order_invariant
        self.part_names = ["frame"]
        if self.uses_regions:
            self.part_names += [f"region {index + 1}" for index in range(REGION_COUNT)]
        if self.uses_motion:
            self.part_names += ["moving", "vertical motion", "change"]
        part_count = len(self.part_names)
        self.register_buffer("matrix", regions.build_region_matrix(REGION_COUNT)[:-1], persistent=False)
        self.register_buffer("mean", torch.zeros(part_count, width))
        self.register_buffer("gain", torch.ones(part_count, 1))
        self.dropout = LockedDropout(trial.dropout)
        self.project = nn.Parameter(torch.randn(part_count, width, PART_WIDTH))
        self.model: SequenceModel = model.build(trial, part_count, PART_WIDTH, class_count)
        # Initialised to zero: with more inputs than clips, most of a random initialisation would survive training.
        self.shortcut = nn.Parameter(torch.zeros(part_count * width, class_count)) if trial.shortcut else None

    def _compute_parts(self, features_BTKD: Tensor) -> Tensor:
        cells = features_BTKD[:, :, CELL_SLICE]
        parts = [features_BTKD[:, :, IMAGE_VECTOR_SLICE]]
        if self.uses_regions:
            parts.append(self.matrix @ cells)
        if self.uses_motion:
            frame_means = cells.mean(2, keepdim=True)
            # Each frame's difference from the clip's mean, signed so that their sum is the clip's end minus its start.
            time_ramp = torch.linspace(-1, 1, frame_means.shape[1], device=frame_means.device).view(-1, 1, 1)
            parts.append(features_BTKD[:, :, MOTION_SLICE])
            parts.append((frame_means - frame_means.mean(1, keepdim=True)) * time_ramp)
        return torch.cat(parts, 2)

    def fit(self, inputs: Tensor, **extras: Tensor) -> None:
        """Centre each part, and scale it so that the clip means of all parts have the same standard deviation."""
        parts_BTKD = self._compute_parts(inputs)
        self.mean = parts_BTKD.mean((0, 1))
        std_K = (parts_BTKD.mean(1) - self.mean).square().mean((0, 2)).sqrt()
        self.gain = 1 / (std_K + 0.01 * std_K.max() + 1e-9)[:, None]
        if self.uses_regions:  # The regions are strongly correlated, so together they get the weight of one part.
            self.gain[1 : 1 + REGION_COUNT] /= REGION_COUNT**0.5

    def forward(self, features: Tensor, draws: Tensor | None = None) -> Output:
        """Classify the frame `features` [B, T, 7, D]. `draws` is ignored, since features are not augmented."""
        x_BTKD = (self._compute_parts(features) - self.mean) * self.gain
        x_BTKD = self.dropout(x_BTKD.flatten(2)).view_as(x_BTKD)
        x_BTKF = torch.einsum("btkd,kdf->btkf", x_BTKD, self.project) * x_BTKD.shape[3] ** -0.5
        output: Output = self.model(x_BTKF, x_BTKF.new_ones(x_BTKF.shape[:3], dtype=torch.bool))
        if self.shortcut is None:
            return output
        return output._replace(logits=output.logits + x_BTKD.mean(1).flatten(1) @ self.shortcut)

    def set_progress(self, progress: float) -> None:
        """Pass the training `progress` to the sequence model."""
        self.model.set_progress(progress)

    def describe(self, attention: Tensor, window: Any) -> dict[str, Any]:
        """Return each part's `attention`, summed over the steps."""
        return {"parts": dict(zip(self.part_names, attention.sum(0).tolist(), strict=True))}
