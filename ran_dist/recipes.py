"""Named presets of `Settings`. The user's settings override them."""

from collections.abc import Callable, Mapping
from typing import Any

from ran_dist.config import Settings

TABLE_VII = (
    {"model": "base"},
    {"model": "ran-no-attention"},
    {"model": "ran-no-se"},
    {"model": "ran-roi-se"},
    {"model": "ran-image-se"},
    {"model": "ran", "regions": 8},
    {"model": "ran", "regions": 35},
    {"model": "ran", "regions": 50},
)


def build_ran_paper_recipe() -> Settings:
    """Return the architecture and the training settings of the RAN paper."""
    return Settings(
        backbone=("resnet50",),
        full=True,
        grid=({"model": "ran"},),
        pinned={
            "regions": 35,
            "se_weights": "per-region",
            "softmax": "pairs",
            "layer_norm": False,
            "image_vector": False,
            "dropout": 0.0,
            "epochs": 50,
            "patience": 0,
            "batch_size": 16,
            "lr": 1e-5,
            "backbone_lr": 1e-5,
            "weight_decay": 0.0,
            "schedule": "constant",
            "label_smoothing": 0.0,
            "class_weights": False,
            "flip": False,
        },
    )


def build_backbone_comparison_recipe() -> Settings:
    """Return a grid of the RAN paper's eight backbones, with and without RAN. MnasNet replaces NASNet-mobile."""
    backbones = (
        "resnet50",
        "inception_resnet_v2",
        "inception_v3",
        "densenet121",
        "densenet169",
        "densenet201",
        "vgg16",
        "mnasnet_100",
    )
    return _build_grid({"model": "base"}, {"model": "ran"}, backbone=backbones)


def build_ran_ablation_recipe() -> Settings:
    """Return a grid of the eight variants of the RAN paper's Table VII, on a frozen backbone."""
    return _build_grid(*TABLE_VII, backbone=("vit_small_patch14_dinov2.lvd142m",))


def build_sta_paper_recipe() -> Settings:
    """Return the architecture and the SBU training settings of the STA-LSTM paper, with ran-dist's input features."""
    return Settings(
        grid=({"model": "sta-lstm"},),
        pinned={
            "skips": False,
            "noise": 0.0,
            "joint_training": True,
            "joint_penalty": 1e-3,
            "frame_penalty": 1e-4,
            "weight_penalty": 5e-4,
            "batch_size": 8,
            "lr": 1e-3,
            "weight_decay": 0.0,
            "label_smoothing": 0.0,
        },
    )


def build_sta_ablation_recipe() -> Settings:
    """Return a grid of STA-LSTM without each gate, without its regularisers, and with and without joint training."""
    variants: list[dict[str, object]] = [{"model": model} for model in ("lstm", "sa-lstm", "ta-lstm", "sta-lstm")]
    variants.append({"model": "sta-lstm", "joint_penalty": 0.0, "frame_penalty": 0.0, "weight_penalty": 0.0})
    return _build_grid(*variants, {"model": "sta-lstm", "joint_training": True})


def build_sta_cnn_recipe() -> Settings:
    """Return a grid of a 3D CNN without and with the STA module."""
    return _build_grid({"model": "cnn"}, {"model": "sta-cnn"})


def build_amv_unseen_recipe() -> Settings:
    """Return a grid of LSTM, EleAtt and AMV-LSTM on a held-out condition, without the shortcut that bypasses them."""
    variants = ({"model": model, "shortcut": False} for model in ("lstm", "eleatt", "amv-lstm"))
    return _build_grid(*variants, holdout=("lighting=dark",))


def _build_grid(*variants: Mapping[str, Any], **settings: Any) -> Settings:
    """Return a grid of `variants` with three seeds. The first variant is the baseline for the others."""
    return Settings(grid=variants, seeds=3, finalists=0, pinned={"patience": 0}, **settings)


RECIPES: dict[str, Callable[[], Settings]] = {
    "default": Settings,
    "paper": build_ran_paper_recipe,
    "backbones": build_backbone_comparison_recipe,
    "ablation": build_ran_ablation_recipe,
    "sta-paper": build_sta_paper_recipe,
    "sta-ablation": build_sta_ablation_recipe,
    "sta-cnn": build_sta_cnn_recipe,
    "amv-unseen": build_amv_unseen_recipe,
}
