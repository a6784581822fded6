"""Checks the name of a timm backbone, builds its encoder spec, and loads its initial weights.

Functions import timm lazily: the import takes two seconds, and skeletons and cached features do not need it.
"""

import contextlib
import difflib
import logging
from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn

from ran_dist.config import get_architecture_name
from ran_dist.errors import UserError, format_list, get_root_cause, summarize_error
from ran_dist.models import module_usage
from ran_dist.models.image_encoder import ImageEncoder
from ran_dist.models.network import EncoderSpec
from ran_dist.models.weights import SkipWeightInit

# Weights trained on larger inputs than this, such as DINOv2's 518 pixels, run at 224 unless a size is given.
MAX_NATIVE_SIZE = 384
# Not a seed that users would choose, so that their weights never equal the ones drawn with it.
INITIAL_SEED = 20_480_335

# timm warns of the classifier's weights, which are dropped on purpose.
logging.getLogger("timm").setLevel(logging.ERROR)


def build_spec(name: str, *, pretrained: bool) -> EncoderSpec:
    """Validate the backbone `name`, ``NAME`` or ``NAME@PIXELS``, and return its spec without a download."""
    architecture = get_architecture_name(name)
    config = get_timm_config(architecture)
    size = _get_input_size(name)
    needs_size_argument = config.fixed_input_size and size != config.input_size[-1]
    options: dict[str, Any] = {
        "architecture": architecture,
        "arguments": {"img_size": size} if needs_size_argument else {},
        "mean": list(config.mean),
        "std": list(config.std),
        "pretrained": pretrained,
    }
    try:
        with SkipWeightInit():
            encoder = ImageEncoder(**options).eval()
        pixels = torch.zeros(1, size, size, 3, dtype=torch.uint8)
        if readout_options := encoder.find_readout_options(pixels):
            options |= readout_options
            with SkipWeightInit():
                encoder = ImageEncoder(**options).eval()
        with torch.no_grad():
            width = encoder(pixels).shape[-1]
    except (RuntimeError, AssertionError, AttributeError, TypeError, ValueError) as error:
        raise UserError(
            f"The backbone {name} gives no spatial map at {size} pixels ({error}). Try another size or backbone."
        ) from error
    return EncoderSpec(
        kind="images",
        name=name,
        options=options,
        preparation={"size": size, "interpolation": config.interpolation},
        width=width,
        lr=_get_fine_tuning_lr(encoder) if pretrained else 1e-3,
    )


def _get_fine_tuning_lr(encoder: nn.Module) -> float:
    """Return 1e-5 if `encoder` contains `LayerNorm`, as transformers do, and otherwise 1e-4, which suits ResNets."""
    has_layer_norm = any(isinstance(module, nn.LayerNorm) for module in encoder.modules())
    return 1e-5 if has_layer_norm else 1e-4


def estimate_cost(name: str) -> float:
    """Return the input pixel count of the backbone `name`, to which its run time is roughly proportional."""
    return _get_input_size(name) ** 2


def _get_input_size(name: str) -> int:
    native_size: int = get_timm_config(get_architecture_name(name)).input_size[-1]
    return parse_input_size(name, native_size if native_size <= MAX_NATIVE_SIZE else 224)


def parse_input_size(name: str, default: int) -> int:
    """Return the size after the ``@`` in the backbone `name`, or `default` if there is none."""
    pixels = name.partition("@")[2]
    if pixels and not (pixels.isdecimal() and int(pixels) >= 16):
        raise UserError(f"In the backbone {name}, the size after @ must be 16 pixels or more, as in resnet50@160.")
    return int(pixels) if pixels else default


def get_timm_config(architecture: str) -> Any:
    """Return timm's pretrained config for `architecture`, or raise `UserError` with the closest names."""
    import timm

    if not timm.is_model(architecture):
        close_names = difflib.get_close_matches(architecture.partition(".")[0].lower(), timm.list_models(), n=3)
        hint = f"Did you mean {' or '.join(close_names)}?" if close_names else "resnet50 is one."
        raise UserError(f"Unknown backbone {architecture!r}: it must be a timm model's name. {hint}")
    try:
        return timm.models.get_pretrained_cfg(architecture, allow_unregistered=False)
    except RuntimeError:
        tagged_names = ", ".join(timm.list_pretrained(architecture.partition(".")[0] + ".*"))
        raise UserError(f"Unknown backbone {architecture!r}. timm has: {tagged_names or 'no weights'}.") from None


def load_initial_weights(spec: EncoderSpec, file: str | None) -> dict[str, Tensor]:
    """Return the encoder's weights from `file`, else from the model hub, or random ones if it is not pretrained.

    They include those of the modules that the encoder removes.
    """
    overlay = {"file": file, "custom_load": False} if file else None
    with translate_load_errors(spec, file):
        weights = _create_seeded_weights(spec, pretrained=spec.options["pretrained"], pretrained_cfg_overlay=overlay)
    if file and (missing_keys := _find_missing_keys(spec, weights)):
        raise UserError(
            f"{file} does not hold weights for {spec.name}: it lacks {format_list(missing_keys, max_count=3)}."
        )
    return {f"net.{key}": value for key, value in weights.items()}


def _find_missing_keys(spec: EncoderSpec, weights: Mapping[str, Tensor]) -> list[str]:
    """Return the keys of the matrices in `weights` that are still random: timm silently skips those a file lacks."""
    random_weights = _create_seeded_weights(spec)
    matrices = {key: value for key, value in random_weights.items() if key.endswith("weight") and value.ndim > 1}
    return [key for key, value in matrices.items() if value.any() and torch.equal(value, weights[key])]


def drop_unused_weights(spec: EncoderSpec, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Return `weights` without those of the modules that the encoder of `spec` removes."""
    unused_modules = [f"net.{name}" for name in spec.options.get("unused_modules", ())]
    return {key: value for key, value in weights.items() if not module_usage.is_inside(key, unused_modules)}


@contextlib.contextmanager
def translate_load_errors(spec: EncoderSpec, file: str | None) -> Iterator[None]:
    """Convert any failure to load the weights of `spec`, from `file` or the model hub, into a `UserError`."""
    try:
        yield
    except Exception as error:  # The hub's client, torch and safetensors each raise their own.
        if file:
            cause = " ".join(str(error).split())[:200]
            raise UserError(f"{file} does not hold weights for {spec.name}: {cause}") from error
        raise UserError(
            f"Cannot download the weights of {spec.name} ({summarize_error(get_root_cause(error))}). Connect to the "
            "model hub once, or give the file with --weights, or train from scratch with --no-pretrained."
        ) from error


@contextlib.contextmanager
def use_initial_seed() -> Iterator[None]:
    """Seed the CPU generator with `INITIAL_SEED` inside the block, and restore its state afterwards."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(INITIAL_SEED)
        yield


def _create_seeded_weights(spec: EncoderSpec, **extra_arguments: Any) -> dict[str, Tensor]:
    import timm

    arguments = spec.options.get("arguments", {}) | extra_arguments
    with use_initial_seed():
        return dict(timm.create_model(spec.options["architecture"], num_classes=0, **arguments).state_dict())
