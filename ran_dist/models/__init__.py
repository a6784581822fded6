"""The models, by the name that users give to ``--model``."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any

from ran_dist.models.amv_lstm import AMVLSTM
from ran_dist.models.linear_probe import LinearProbe
from ran_dist.models.ran import RAN
from ran_dist.models.sequence import MeanOverFrames
from ran_dist.models.sta_cnn import CNNHead
from ran_dist.models.sta_lstm import STALSTM


@dataclass(frozen=True)
class Model:
    """A model's constructor, its settings and its capabilities."""

    build: Callable[..., Any]
    """Builds the model from the trial, the input size and the class count."""
    ignores: tuple[str, ...] = ()
    """The fields of `Trial` that do not affect the model, and so are not swept."""
    _: KW_ONLY
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """Overrides of the pipeline's defaults for fields of `Trial`."""
    has_frame_gate: bool = False
    """Whether the model outputs a saliency for each frame, from which a detector derives its proposals."""
    is_order_invariant: bool = False
    """Whether the output must not depend on the order of the frames, which rules out motion features of video."""

    @property
    def supports_ensemble(self) -> bool:
        """Whether `Trial.heads` copies of the model are trained and averaged."""
        return "heads" not in self.ignores


IMAGE_MODELS = {
    "ran": Model(partial(RAN, se_scope="all", use_attention=True)),
    "ran-no-attention": Model(partial(RAN, se_scope="all", use_attention=False), ("softmax",)),
    "ran-no-se": Model(partial(RAN, se_scope="none", use_attention=True), ("se_weights",)),
    "ran-roi-se": Model(partial(RAN, se_scope="regions", use_attention=True)),
    "ran-image-se": Model(partial(RAN, se_scope="image", use_attention=True), ("se_weights",)),
    "roi-cnn": Model(partial(RAN, se_scope="none", use_attention=False), ("se_weights", "softmax")),
    "base": Model(LinearProbe, ("regions", "se_weights", "softmax", "image_vector", "heads")),
}

_JOINT_GATE_FIELDS = ("joint_penalty", "joint_training", "noise")
_FRAME_GATE_FIELDS = ("frame_penalty", "joint_training", "proposals")
_STA_LSTM_FIELDS = (*_JOINT_GATE_FIELDS, *_FRAME_GATE_FIELDS, "weight_penalty", "skips")
SEQUENCE_MODELS = {
    "sta-lstm": Model(partial(STALSTM, use_joint_gate=True, use_frame_gate=True), has_frame_gate=True),
    "sa-lstm": Model(partial(STALSTM, use_joint_gate=True, use_frame_gate=False), _FRAME_GATE_FIELDS),
    "ta-lstm": Model(
        partial(STALSTM, use_joint_gate=False, use_frame_gate=True), _JOINT_GATE_FIELDS, has_frame_gate=True
    ),
    "lstm": Model(
        partial(STALSTM, use_joint_gate=False, use_frame_gate=False), _JOINT_GATE_FIELDS + _FRAME_GATE_FIELDS
    ),
    "amv-lstm": Model(partial(AMVLSTM, use_static_memory=True), _STA_LSTM_FIELDS),
    "eleatt": Model(partial(AMVLSTM, use_static_memory=False), _STA_LSTM_FIELDS),
    "mean": Model(MeanOverFrames, (*_STA_LSTM_FIELDS, "hidden"), is_order_invariant=True),
}

CLIP_MODELS = {"sta-cnn": Model(partial(CNNHead, use_sta=True)), "cnn": Model(partial(CNNHead, use_sta=False))}

MODELS = IMAGE_MODELS | SEQUENCE_MODELS | CLIP_MODELS
