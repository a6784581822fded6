"""The behaviour that the two pipelines for video share."""

from typing import Any

import numpy as np

from ran_dist.media import Box, Preprocessor
from ran_dist.media.images import BOX_MARGIN
from ran_dist.models.network import EncoderSpec
from ran_dist.pipelines.base import CROP_INSTRUCTION, SCALING_INSTRUCTION
from ran_dist.pipelines.sequences import SequencePipeline

VIDEO_DEFAULTS = {"frames": 8, "sampling": "segments", "test_clips": 3, "patience": 0}
# The number of frames of each video that a throughput measurement decodes.
TIMING_FRAME_COUNT = 8


class VideoPipeline(SequencePipeline):
    """Decodes videos at a fixed frame rate."""

    allows_extra_backbones = False  # Each would decode every video again.

    def decode_timing_frames(self, spec: EncoderSpec, preprocessor: Preprocessor, data: Any, box: Box) -> np.ndarray:
        """Decode the first `TIMING_FRAME_COUNT` frames of the video `data`."""
        return preprocessor.prepare(data, box, (0, TIMING_FRAME_COUNT / spec.preparation["rate"]))[0]

    def _describe_scope(self) -> str:
        return f"{self.modality} with {self.initial_models[0]} and related models"

    def _describe_decoding(self, sampling_instructions: list[str]) -> dict[str, Any]:
        instructions = [
            CROP_INSTRUCTION,
            "Keep rate frames of each second, but no more than most, upright and resized to size by size.",
            *sampling_instructions,
            SCALING_INSTRUCTION,
        ]
        return {"margin": BOX_MARGIN, "method": instructions}
