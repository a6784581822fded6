"""Typed settings. Each documented field is also a flag, a keyword in Python and a key in a ``--config`` file."""

import re
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any, Literal

from ran_dist.errors import UserError

Metric = Literal["balanced_accuracy", "accuracy", "map"]
Coordinates = Literal["xy", "xyc", "xyz", "xyzc"]
Sampling = Literal["even", "segments", "dense"]
ExecutorName = Literal["auto", "local", "ray"]
Precision = Literal["auto", "fp32", "bf16"]

_SECONDS_PER_UNIT = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}
_DURATION_TERM_PATTERN = r"(\d+(?:\.\d+)?)(min|[smh]|$)"


def _define_setting(help_text: str, *, default: Any, minimum: float | None = None, below: float | None = None) -> Any:
    """Return a dataclass field that users may set. `minimum` is an inclusive bound, and `below` an exclusive one."""
    return field(default=default, metadata={"help": help_text, "minimum": minimum, "below": below})


def get_user_fields(settings_class: type) -> dict[str, Field[Any]]:
    """Return the fields of `settings_class` that users may set, by name."""
    return {setting.name: setting for setting in fields(settings_class) if setting.metadata}


def format_flag(name: str) -> str:
    """Return the command-line flag of the setting `name`, such as ``--batch-size`` for ``batch_size``."""
    return "--" + name.replace("_", "-")


def _check_ranges(settings: object) -> None:
    for name, setting in get_user_fields(type(settings)).items():
        value = getattr(settings, name)
        if value is None:
            continue
        minimum = setting.metadata["minimum"]
        upper_bound = setting.metadata["below"]
        # The negated comparisons also reject NaN.
        if minimum is not None and not value >= minimum:
            raise UserError(f"{format_flag(name)} is {value}, but must be at least {minimum}.")
        if upper_bound is not None and not value < upper_bound:
            raise UserError(f"{format_flag(name)} is {value}, but must be below {upper_bound}.")


@dataclass(frozen=True)
class LogRange:
    """A search range from `low` to `high` that is sampled log-uniformly."""

    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class Trial:
    """The hyperparameters of one model and its training. A sweep varies the fields that the user has not set."""

    model: str = "ran"
    backbone: str = ""
    frozen: bool = True

    regions: Literal[8, 35, 50] = _define_setting("Number of regions.", default=35)
    se_weights: Literal["shared", "per-region"] = _define_setting(
        "Whether the regions share the squeeze-and-excitation weights.", default="shared"
    )
    softmax: Literal["rows", "pairs"] = _define_setting(
        "Whether the self-attention's softmax normalises each row or all pairs of regions.", default="rows"
    )
    layer_norm: bool = _define_setting("Apply layer normalisation to the classifier's input.", default=True)
    image_vector: bool = _define_setting(
        "Add the whole image's feature vector to the classifier's input.", default=True
    )
    heads: int = _define_setting(
        "Number of independently trained heads in the ensemble; 3 for images if time allows, except in a grid.",
        default=1,
        minimum=1,
    )

    frames: int = _define_setting("Number of time steps that a sequence is resampled to.", default=20, minimum=2)
    view: bool = _define_setting(
        "Rotate a skeleton to face the camera. Needs 3D and a known joint layout.", default=True
    )
    bones: bool = _define_setting(
        "Add each joint's bone vector to the input. Needs a known joint layout.", default=True
    )
    motion: bool = _define_setting(
        "Add motion features to the input: joint velocities, or a video's optical flow and frame differences.",
        default=True,
    )
    frame_regions: bool = _define_setting(
        "Add RAN's eight region vectors to the features of each video frame.", default=False
    )
    shortcut: bool = _define_setting("Add a linear classifier on the mean of a video's frame features.", default=True)
    sampling: Sampling = _define_setting(
        "Frame sampling: evenly spaced, one frame per segment, or consecutive frames.", default="even"
    )
    test_clips: int = _define_setting(
        "Number of clips per sequence whose predictions are averaged. Even sampling uses one.", default=1, minimum=1
    )
    hidden: int = _define_setting("Hidden size of each LSTM.", default=100, minimum=1)
    skips: bool = _define_setting("Add residual connections to STA-LSTM's upper layers.", default=True)
    noise: float = _define_setting(
        "Scale of the training noise after STA-LSTM's joint gate, which makes the gate selective.",
        default=1.0,
        minimum=0,
    )
    joint_training: bool = _define_setting(
        "Train STA-LSTM's gates and main network alternately, in eight steps.", default=False
    )
    joint_penalty: float = _define_setting(
        "Weight of STA-LSTM's regulariser on the joint gate.", default=1e-3, minimum=0
    )
    frame_penalty: float = _define_setting(
        "Weight of STA-LSTM's regulariser on the frame gate.", default=0.02, minimum=0
    )
    weight_penalty: float = _define_setting("Weight of STA-LSTM's L1 regulariser.", default=1e-5, minimum=0)
    proposals: Literal["attention", "windows"] = _define_setting(
        "Source of a detector's proposals. A model with no frame gate always uses sliding windows.", default="attention"
    )
    repeats: int = _define_setting(
        "Number of augmented clips per sequence in one epoch; more for small data sets.", default=1, minimum=1
    )

    dropout: float = _define_setting("Dropout probability before the classifier.", default=0.5, minimum=0, below=1)

    epochs: int = _define_setting("Number of passes over the training data.", default=12, minimum=1)
    patience: int = _define_setting(
        "Stop after this many epochs with no improvement; 0 disables early stopping.", default=5, minimum=0
    )
    batch_size: int = _define_setting(
        "Samples per step, summed over all workers; fewer for small data sets or a fine-tuned backbone.",
        default=64,
        minimum=1,
    )
    lr: float = _define_setting("Peak learning rate of the head.", default=1e-3, minimum=0)
    backbone_lr: float | None = _define_setting(
        "Peak learning rate of the backbone. Default: chosen for its architecture.", default=None, minimum=0
    )
    trained_share: float = _define_setting(
        "Fraction of the backbone's blocks to fine-tune, counted from the last; less if time is short.",
        default=1.0,
        minimum=0.01,
    )
    weight_decay: float = _define_setting("AdamW's weight decay.", default=0.01, minimum=0)
    schedule: Literal["cosine", "constant"] = _define_setting("Learning rate schedule.", default="cosine")
    label_smoothing: float = _define_setting("Label smoothing.", default=0.0, minimum=0, below=1)
    class_weights: bool = _define_setting("Weight each class by the inverse of its frequency.", default=True)
    augment: bool = _define_setting(
        "Randomly crop, rotate and scale sequences, and also images if the backbone is fine-tuned.", default=True
    )
    flip: bool = _define_setting(
        "Also mirror samples and swap people at random. Do not use it if that changes the label.", default=False
    )
    seed: int = _define_setting(
        "Seed of the search, the initial weights, the sample order and the augmentation.", default=0, minimum=0
    )

    def __post_init__(self) -> None:
        _check_ranges(self)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The settings of one ``tune`` or ``train`` command."""

    dataset: str | None = _define_setting("Layout of the data, if it is not detected automatically.", default=None)
    protocol: str | None = _define_setting("Official protocol of the data set to run.", default=None)
    joints: str | None = _define_setting(
        "For custom skeletons: the joint layout, such as coco, or the number of joints.", default=None
    )
    coordinates: Coordinates | None = _define_setting(
        "For custom skeletons: the values of each joint; c is a confidence.", default=None
    )
    fps: float | None = _define_setting(
        "Frame rate at which video is sampled. Default: chosen from the clip lengths.", default=None, minimum=0.01
    )
    holdout: tuple[str, ...] = _define_setting(
        "Exclude ATTRIBUTE=VALUE from training, and evaluate it separately. Repeat it for several.", default=()
    )
    folds: int | None = _define_setting(
        "Number of cross-validation folds; 1 for none. Default: the official folds.", default=None, minimum=1
    )
    val_fraction: float = _define_setting(
        "Fraction held out for validation, if the data has no validation split.", default=0.15, minimum=0.01, below=0.5
    )
    test_fraction: float = _define_setting(
        "Fraction held out for testing, if the data is unsplit.", default=0.15, minimum=0, below=0.5
    )

    model: tuple[str, ...] = _define_setting("Model to train. Repeat it to sweep several.", default=())
    backbone: tuple[str, ...] = _define_setting("A timm name, or NAME@PIXELS. Repeat it to sweep several.", default=())
    weights: str | None = _define_setting(
        "File with the backbone's weights, to use instead of the model hub's.", default=None
    )
    pretrained: bool = _define_setting("Initialise the backbone with pretrained weights.", default=True)
    frozen: bool = _define_setting("Never train the backbone.", default=False)

    budget: str | None = _define_setting("Wall time of the search, such as 90s, 10m or 1h30m.", default=None)
    trials: int | None = _define_setting("Number of trials, not counting the finalists.", default=None, minimum=1)
    seeds: int = _define_setting(
        "Number of seeds for each variant of a recipe, or for each --model. The results form a table.",
        default=1,
        minimum=1,
    )
    full: bool = _define_setting("Train every trial end to end.", default=False)
    finalists: int = _define_setting("Number of screened trials that are then fine-tuned.", default=1, minimum=0)
    finalist_epochs: int = _define_setting("Maximum number of epochs of a finalist.", default=5, minimum=1)
    metric: Metric | None = _define_setting(
        "Validation metric that selects the best model. Default: balanced_accuracy; map for detection.", default=None
    )
    executor: ExecutorName = _define_setting(
        "Where the work runs. auto takes Ray in a job, on a cluster, for several workers or GPUs, or for large work.",
        default="auto",
    )
    workers: int | None = _define_setting(
        "Number of DDP workers per trial. Default: one per GPU for images, else 1.", default=None, minimum=1
    )
    precision: Precision = _define_setting(
        "Floating-point precision of the backbone; auto uses bfloat16 where it is fast.", default="auto"
    )

    pinned: Mapping[str, Any] = field(default_factory=dict)
    """Fields of `Trial` that every trial shares."""
    grid: tuple[Mapping[str, Any], ...] = ()
    """Trials to run to completion, instead of a search."""

    def __post_init__(self) -> None:
        _check_ranges(self)
        Trial(**self.pinned)
        if self.budget is not None:
            parse_duration(self.budget)
        if self.seeds > 1 and not self.grid:
            raise UserError("--seeds repeats the variants of a --recipe, or each --model. Give one of them.")
        if self.weights and len(self.backbone) != 1:
            raise UserError("--weights needs exactly one --backbone, to say which network the file is for.")
        if self.weights and not self.pretrained:
            raise UserError("--weights and --no-pretrained are mutually exclusive. Remove one of them.")


@dataclass(frozen=True, kw_only=True)
class Serving:
    """The settings of one ``serve`` command."""

    replicas: int | None = _define_setting(
        "Maximum number of replicas. Default: one per GPU, or one per four cores.", default=None, minimum=1
    )
    gpu: bool = _define_setting("Give each replica a GPU, if the cluster has any.", default=True)
    queue: int = _define_setting(
        "Maximum number of pending requests per model and replica. Further requests get status 503.",
        default=64,
        minimum=1,
    )
    upload_timeout: float = _define_setting(
        "Upload timeout in seconds, extended by one second for each 100 kB sent.", default=60, minimum=0.1
    )
    max_mb: float = _define_setting(
        "Maximum request size for an image or a skeleton, in megabytes.", default=100, minimum=0.001
    )
    max_video_mb: float = _define_setting(
        "Maximum request size for a video, in megabytes.", default=2000, minimum=0.001
    )
    max_megapixels: float = _define_setting(
        "Maximum size of an image or a frame, in megapixels.", default=128, minimum=0.001
    )
    max_frames: int = _define_setting("Maximum number of frames of a video or a skeleton.", default=250_000, minimum=1)
    max_unpacked_mb: float = _define_setting(
        "Maximum uncompressed size of a zip archive of frames, in megabytes.", default=4000, minimum=0.001
    )

    def __post_init__(self) -> None:
        _check_ranges(self)


def get_architecture_name(backbone: str) -> str:
    """Return the ``NAME`` of a `backbone` of the form ``NAME@SIZE``."""
    return backbone.partition("@")[0]


def remove_pretrained_tag(backbone: str) -> str:
    """Return `backbone` without its pretrained tag, such as ``resnet18@96`` for ``resnet18.a1_in1k@96``."""
    return re.sub(r"\.[^@]*", "", backbone)


def parse_duration(duration: str) -> float:
    """Return the seconds in a `duration` such as ``90``, ``90s``, ``10m`` or ``1h30m``."""
    text = duration.lower().replace(" ", "")
    terms = re.findall(_DURATION_TERM_PATTERN, text)
    total_seconds = sum(float(number) * _SECONDS_PER_UNIT[unit] for number, unit in terms)
    if not re.fullmatch(f"(?:{_DURATION_TERM_PATTERN})+", text) or total_seconds <= 0:
        raise UserError(f"--budget is {duration!r}, but must be a duration such as 90s, 10m or 1h30m.")
    return total_seconds


def parse_box(text: str | None) -> list[float] | None:
    """Parse ``left,top,right,bottom``, with or without brackets. Return None if `text` is empty."""
    if not text:
        return None
    try:
        left, top, right, bottom = map(float, re.split(r"[,\s]+", text.strip("[]() ")))
    except ValueError:
        raise UserError(f"The box is {text!r}, but must be four numbers: left,top,right,bottom in pixels.") from None
    return [left, top, right, bottom]


def parse_time(text: str | None) -> float | None:
    """Parse a ``start`` or ``end`` value, in frames or seconds. Return None if `text` is empty."""
    try:
        return float(text) if text else None
    except ValueError:
        raise UserError(f"start and end must be numbers of frames or seconds, but one is {text!r}.") from None
