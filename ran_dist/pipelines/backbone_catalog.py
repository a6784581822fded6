"""The backbones that a pipeline chooses from."""

from collections.abc import Callable
from dataclasses import dataclass

from torch import Tensor, nn

from ran_dist.models import backbones
from ran_dist.models.image_encoder import ImageEncoder
from ran_dist.models.network import EncoderSpec

DINO_SMALL = "vit_small_patch14_dinov2.lvd142m"
DINO_BASE = "vit_base_patch14_dinov2.lvd142m"
RESNET_18 = "resnet18.a1_in1k"


@dataclass(frozen=True, kw_only=True)
class BackboneCatalog:
    """The backbones of a pipeline, and the functions that describe, initialise and build them."""

    candidates: tuple[str, ...]
    """The backbones that a time budget selects from, the most accurate first."""
    estimate_cost: Callable[[str], float]
    """Returns the relative cost of ``NAME@SIZE``, so that each architecture is timed at one size only."""
    defaults: tuple[str, ...]
    """The backbones to use if there is no time budget. ``train`` uses the first."""
    create_spec: Callable[..., EncoderSpec]
    load_initial_weights: Callable[[EncoderSpec, str | None], dict[str, Tensor]]
    encoder_class: Callable[..., nn.Module]


IMAGE_BACKBONES = BackboneCatalog(
    candidates=(
        *(f"{DINO_BASE}@{size}" for size in (224, 182, 154, 140)),
        f"{DINO_SMALL}@224",
        f"{DINO_BASE}@112",
        *(f"{DINO_SMALL}@{size}" for size in (168, 140)),
        "resnet50.a1_in1k@224",
        f"{DINO_SMALL}@112",
        *(f"mobilenetv3_large_100.ra_in1k@{size}" for size in (224, 128)),
        f"{RESNET_18}@224",
    ),
    estimate_cost=backbones.estimate_cost,
    defaults=(DINO_SMALL, "resnet50.a1_in1k"),
    create_spec=backbones.build_spec,
    load_initial_weights=backbones.load_initial_weights,
    encoder_class=ImageEncoder,
)
