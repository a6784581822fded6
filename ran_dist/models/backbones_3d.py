"""3D CNNs as stages: timm's ResNets, inflated, and torchvision's video ResNets.

As in `backbones`, functions import those libraries lazily.
Dimensions: B batch, C channels, T steps, H and W the map's height and width.
"""

from collections.abc import Callable, Sequence
from typing import Any

import safetensors.torch
import torch
from torch import Tensor, nn

from ran_dist.config import get_architecture_name
from ran_dist.errors import UserError
from ran_dist.models import backbones
from ran_dist.models.image_encoder import PixelEncoder
from ran_dist.models.network import EncoderSpec

# torchvision's models were trained at this size, and a 3D CNN is too expensive for a larger default.
DEFAULT_INPUT_SIZE = 112
TORCHVISION_MODELS = ("r3d_18", "mc3_18", "r2plus1d_18")
STAGES = ("layer1", "layer2", "layer3", "layer4")
# Only these convolve over time. Inflating every convolution would triple the 2D network's FLOPs.
INFLATED_STAGES = STAGES[2:]


class InflatedConvolution(nn.Module):
    """A 2D convolution extended to the previous and the next step, whose weights start at zero.

    Like the 2D layers around it, it takes the steps as part of the batch: [B * T, C, H, W].
    """

    step_count = 1

    def __init__(self, conv_2d: nn.Conv2d) -> None:
        super().__init__()
        self.weight = nn.Parameter(_inflate_kernel(conv_2d.weight.detach()))
        self.bias = conv_2d.bias
        self.stride = (1, *conv_2d.stride)
        self.padding: Any = (1, *conv_2d.padding)
        self.dilation = (1, *conv_2d.dilation)
        self.groups = conv_2d.groups

    def forward(self, frames: Tensor) -> Tensor:
        """Convolve `frames` as clips of `step_count` steps."""
        x_BCTHW = _frames_to_clips(frames, self.step_count)
        y_BCTHW = torch.conv3d(x_BCTHW, self.weight, self.bias, self.stride, self.padding, self.dilation, self.groups)
        return _clips_to_frames(y_BCTHW)


def _inflate_kernel(weight: Tensor) -> Tensor:
    return nn.functional.pad(weight[:, :, None], (0, 0, 0, 0, 1, 1))


def _frames_to_clips(frames: Tensor, step_count: int) -> Tensor:
    """Return `frames` as [B, C, T, H, W]. In channels-last memory, this and `_clips_to_frames` copy nothing."""
    return frames.unflatten(0, (-1, step_count)).transpose(1, 2)


def _clips_to_frames(x_BCTHW: Tensor) -> Tensor:
    return x_BCTHW.transpose(1, 2).flatten(0, 1)


class ClipEncoder(PixelEncoder):
    """Encodes pixels [B, T, H, W, 3], from 0 to 255, as the last stage's map [B, C, T, H, W].

    `widths` are the channel counts of the stages' maps. The spec stores them for the head; they are unused here.
    """

    def __init__(self, *, architecture: str, widths: Sequence[int] = (), **normalization: Any) -> None:
        import timm

        super().__init__(**normalization)
        self.is_inflated = architecture not in TORCHVISION_MODELS
        if self.is_inflated:
            self.net: Any = timm.create_model(architecture, num_classes=0)
            for stage_name in INFLATED_STAGES:
                for block in getattr(self.net, stage_name):
                    block.conv1 = InflatedConvolution(block.conv1)
        else:
            self.net = _create_video_resnet(architecture)

    def forward(self, pixels: Tensor, transform_map: Callable[[int, Tensor], Tensor] = lambda _, x: x) -> Tensor:
        """Encode `pixels`, replacing each stage's map by `transform_map` of the stage's index and the map."""
        net = self.net
        step_count = pixels.shape[1]
        x = self.normalize_pixels(pixels.flatten(0, 1))
        for module in self.modules():
            if isinstance(module, InflatedConvolution):
                module.step_count = step_count
        if self.is_inflated:
            x = _frames_to_clips(net.maxpool(net.act1(net.bn1(net.conv1(x)))), step_count)
        else:
            x = net.stem(_frames_to_clips(x, step_count))
        for stage_index, stage_name in enumerate(STAGES):
            stage = getattr(net, stage_name)
            x = _frames_to_clips(stage(_clips_to_frames(x)), step_count) if self.is_inflated else stage(x)
            x = transform_map(stage_index, x)
        return x


def _create_video_resnet(architecture: str, weights: str | None = None) -> nn.Module:
    import torchvision

    net: nn.Module = torchvision.models.get_model(architecture, weights=weights)
    net.fc = nn.Identity()
    return net


def estimate_cost(name: str) -> float:
    """Return the pixel count of one input frame of the backbone `name`, as a measure of its run time."""
    return backbones.parse_input_size(name, DEFAULT_INPUT_SIZE) ** 2


def build_spec(name: str, *, pretrained: bool) -> EncoderSpec:
    """Validate the 3D backbone `name`, ``NAME`` or ``NAME@PIXELS``, and return its spec without a download."""
    import timm
    import torchvision

    architecture = get_architecture_name(name)
    size = backbones.parse_input_size(name, DEFAULT_INPUT_SIZE)
    if architecture in TORCHVISION_MODELS:
        normalization = torchvision.models.get_model_weights(architecture).DEFAULT.transforms()
    else:
        normalization = backbones.get_timm_config(architecture)
        if timm.models.model_entrypoint(architecture.partition(".")[0]).__module__ != timm.models.resnet.__name__:
            raise UserError(f"{name} cannot be inflated. Use a timm ResNet, or one of {', '.join(TORCHVISION_MODELS)}.")
    options: dict[str, Any] = {
        "architecture": architecture,
        "mean": list(normalization.mean),
        "std": list(normalization.std),
        "pretrained": pretrained,
    }
    widths = _measure_stage_widths(options, size)
    return EncoderSpec(
        kind="video",
        name=name,
        options=options | {"widths": widths},
        preparation={"size": size},
        width=widths[-1],
        lr=1e-4 if pretrained else 1e-3,
        three_d=True,
    )


def _measure_stage_widths(options: dict[str, Any], size: int) -> list[int]:
    widths = []

    def record_width(_: int, x_BCTHW: Tensor) -> Tensor:
        widths.append(x_BCTHW.shape[1])
        return x_BCTHW

    with torch.no_grad():
        ClipEncoder(**options).eval()(torch.zeros(1, 2, size, size, 3), record_width)
    return widths


def load_initial_weights(spec: EncoderSpec, file: str | None) -> dict[str, Tensor]:
    """Return the encoder's weights from `file`, else from the model hub, or random ones if it is not pretrained.

    For an inflated network, `file` holds the weights of the 2D network.
    """
    architecture = spec.options["architecture"]
    if architecture not in TORCHVISION_MODELS:
        weights_2d = backbones.load_initial_weights(spec, file)
        state_3d = ClipEncoder(**spec.options).state_dict()
        return {key: _inflate_kernel(value) if state_3d[key].ndim == 5 else value for key, value in weights_2d.items()}
    with backbones.translate_load_errors(spec, file), backbones.use_initial_seed():
        net = _create_video_resnet(architecture, "DEFAULT" if spec.options["pretrained"] and not file else None)
        if file:
            stored = safetensors.torch.load_file(file) if file.endswith(".safetensors") else torch.load(file, "cpu")
            net.load_state_dict({key: value for key, value in stored.items() if not key.startswith("fc.")})
    return {f"net.{key}": value for key, value in net.state_dict().items()}
