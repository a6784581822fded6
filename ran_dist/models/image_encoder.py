"""Any timm model with a spatial map, as the encoder of images.

Functions import timm lazily: the import takes two seconds, and skeletons and cached features do not need it.
"""

import contextlib
import math
from collections.abc import Callable, Sequence, Sized
from typing import Any, NamedTuple, Self, override

import torch
from torch import Tensor, nn

from ran_dist.models import module_usage
from ran_dist.models.regions import pool_cells
from ran_dist.patching import replace_attribute

# torch's CPU backward pass crashes on a strided 1x1 convolution of a channels-last input with fewer channels.
MIN_STRIDED_POINTWISE_CHANNELS = 8


class EncodedImages(NamedTuple):
    """A backbone's feature map and global vector for each image of a batch."""

    map_BDHW: Tensor
    vector_BD: Tensor


class _BackboneOutput(NamedTuple):
    final_features: Tensor
    map_BDHW: Tensor


class PixelEncoder(nn.Module):
    """Base class of the image and clip encoders, which normalises pixels and freezes pretrained batch norm."""

    mean: Tensor
    std: Tensor

    def __init__(self, *, mean: Sequence[float], std: Sequence[float], pretrained: bool) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.register_buffer("mean", 255 * torch.tensor(mean).view(3, 1, 1), persistent=False)
        self.register_buffer("std", 255 * torch.tensor(std).view(3, 1, 1), persistent=False)

    def normalize_pixels(self, pixels_BHW3: Tensor) -> Tensor:
        """Return the normalised pixels as [B, 3, H, W], in channels-last memory, where convolutions are fastest."""
        return (pixels_BHW3.permute(0, 3, 1, 2) - self.mean) / self.std

    @override
    def train(self, mode: bool = True) -> Self:
        """Set the training mode, but keep pretrained batch norm in evaluation mode.

        The heads were screened on its statistics, and a step then does not depend on how its batch is sharded.
        """
        super().train(mode)
        for module in self.modules():
            if self.pretrained and isinstance(module, nn.modules.batchnorm._BatchNorm):
                module.eval()
        return self


class ImageEncoder(PixelEncoder):
    """Encodes 8-bit pixels [B, H, W, 3] as [B, 30, D]: the 29 cell means, then the image vector.

    The image vector is the output of the backbone's trained pooling if there are `pooling_modules`. Otherwise it is a
    transformer's class token, or the map's mean. The arguments are stored with a model, so their defaults are part of
    its format.

    Args:
        architecture: The name of the timm model.
        arguments: Further arguments of `timm.create_model`.
        pooling_modules: The submodules that only the backbone's own pooling uses.
        unused_modules: The submodules to remove, such as the hidden layers of the backbone's classifier.
        intermediate_map: Whether the final features lack the patches, so that the last stage gives the map.
    """

    def __init__(
        self,
        *,
        architecture: str,
        arguments: dict[str, Any],
        pooling_modules: Sequence[str] = (),
        unused_modules: Sequence[str] = (),
        intermediate_map: bool = False,
        **normalization: Any,
    ) -> None:
        import timm

        super().__init__(**normalization)
        self.net: Any = timm.create_model(architecture, num_classes=0, **arguments)
        self.pooling_modules = pooling_modules
        self.intermediate_map = intermediate_map
        for name in unused_modules:
            self.net.set_submodule(name, nn.Identity())
        for module in self.net.modules():
            if isinstance(module, nn.Conv2d):
                _replace_pointwise_stride(module)

    def forward(self, pixels: Tensor) -> Tensor:
        """Return the cell means and the image vector of `pixels`, in float32."""
        feature_map, image_vector = self.encode_images(pixels)
        with torch.autocast(pixels.device.type, enabled=False):
            return torch.cat([pool_cells(feature_map), image_vector[:, None]], dim=1)

    def encode_images(self, pixels: Tensor) -> EncodedImages:
        """Return the feature map and the image vector of `pixels`."""
        features, feature_map = self._extract_features(pixels)
        if self.pooling_modules:
            return EncodedImages(feature_map, self.net.forward_head(features, pre_logits=True).float())
        has_class_token = features.ndim == 3 and getattr(self.net, "cls_token", None) is not None
        return EncodedImages(feature_map, features[:, 0] if has_class_token else feature_map.mean((2, 3)))

    def _extract_features(self, pixels: Tensor) -> _BackboneOutput:
        if self.intermediate_map:
            features, (feature_map,) = self.net.forward_intermediates(self.normalize_pixels(pixels), indices=1)
            return _BackboneOutput(features.float(), feature_map.float())
        features = self.net.forward_features(self.normalize_pixels(pixels)).float()
        return _BackboneOutput(features, self.to_feature_map(features))

    def find_readout_options(self, pixels: Tensor) -> dict[str, Any]:
        """Return the optional constructor arguments that this backbone needs. It must be built without them."""
        net = self.net
        features, head_modules = module_usage.trace_usage(
            net, lambda: net.forward_features(self.normalize_pixels(pixels))
        )
        feature_map = self.to_feature_map(features)
        pooling_modules = []
        if head_modules:
            pooled, unused_modules = module_usage.trace_usage(net, lambda: net.forward_head(features, pre_logits=True))
            # The image vector is stacked with the cell means, so a head of another width cannot give it.
            if pooled.shape == feature_map.shape[:2]:
                pooling_modules = [name for name in head_modules if name not in unused_modules]
        is_map_pooled = features.ndim == 3 and feature_map.shape[2:] == (1, 1)
        options = {
            "pooling_modules": pooling_modules,
            "unused_modules": [name for name in head_modules if name not in pooling_modules],
            "intermediate_map": is_map_pooled and self._has_larger_map(pixels),
        }
        return {name: value for name, value in options.items() if value}

    @torch.no_grad()
    def _has_larger_map(self, pixels: Tensor) -> bool:
        _, (feature_map,) = self.net.forward_intermediates(self.normalize_pixels(pixels), indices=1)
        return bool(feature_map.shape[2:] != (1, 1))

    def freeze_early_blocks(self, fraction: float) -> None:
        """Freeze all but the last `fraction` of the blocks. The pooling is always trained, and is not a block."""
        import timm

        groups = timm.models.group_parameters(self.net, self.net.group_matcher())
        blocks = []
        for _, names in sorted(groups.items()):
            if block := [name for name in names if not module_usage.is_inside(name, self.pooling_modules)]:
                blocks.append(block)
        trained_count = max(round(fraction * len(blocks)), 1)
        for block in blocks[:-trained_count]:
            for name in block:
                self.net.get_parameter(name).requires_grad = False

    def intercept_feature_map(self, transform: Callable[[Tensor], Tensor]) -> contextlib.AbstractContextManager[Any]:
        """Return a context in which the last map that the prediction depends on passes through `transform`.

        With a class token, that map is the input of the last block, where the token last attends to the patches.
        """
        net = self.net
        stages = [module for name, module in net.named_modules() if name.endswith(".blocks")]
        blocks: Any = stages[-1] if self.intermediate_map else getattr(net, "blocks", None)
        if getattr(net, "cls_token", None) is None or not isinstance(blocks, Sized):
            forward_features = net.forward_features
            return replace_attribute(net, "forward_features", lambda pixels: transform(forward_features(pixels)))

        def transform_tokens(_: nn.Module, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
            # A block's other inputs are sizes, position embeddings or, in TNT, the narrower tokens inside each patch.
            index = int(len(inputs) > 1 and inputs[0].shape[-1] != net.num_features)
            return (*inputs[:index], transform(inputs[index]), *inputs[index + 1 :])

        hook: Any = list(blocks)[-1].register_forward_pre_hook(transform_tokens)  # type: ignore[call-overload]
        return hook

    def to_feature_map(self, output: Tensor) -> Tensor:
        """Return the backbone's `output`, which is a map in either layout or a token sequence, as [B, D, H, W]."""
        if output.ndim == 4:
            channels_first = output.shape[1] == self.net.num_features and getattr(self.net, "output_fmt", "") != "NHWC"
            return output if channels_first else output.permute(0, 3, 1, 2)
        side = math.isqrt(output.shape[1] - getattr(self.net, "num_prefix_tokens", 0))
        return output[:, -side * side :].unflatten(1, (side, side)).permute(0, 3, 1, 2)


def _replace_pointwise_stride(convolution: nn.Conv2d) -> None:
    """Subsample the input of a narrow 1x1 `convolution` in place of its stride, which gives the same output."""
    row_stride, column_stride = convolution.stride
    is_pointwise = convolution.kernel_size == (1, 1) and convolution.padding == (0, 0)
    if is_pointwise and row_stride > 1 and convolution.in_channels < MIN_STRIDED_POINTWISE_CHANNELS:
        convolution.stride = (1, 1)
        convolution.register_forward_pre_hook(lambda _, inputs: inputs[0][..., ::row_stride, ::column_stride])
