"""Extracts the features of a video's frames in chunks, for both the feature store and the predictor."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import nn

from ran_dist.media import Box, Entry, video
from ran_dist.media.limits import UNLIMITED, Limits
from ran_dist.media.timeline import Span
from ran_dist.models.network import EncoderSpec, to_half
from ran_dist.runtime import openvino_backend
from ran_dist.training.hardware import Hardware


@dataclass(frozen=True)
class FrameFeatureExtractor:
    """A video `Preprocessor` whose last stage is a frozen encoder."""

    frame_preprocessor: video.VideoPreprocessor
    encoder: nn.Module
    hardware: Hardware

    @classmethod
    def from_spec(
        cls, spec: EncoderSpec, encoder: nn.Module, hardware: Hardware, limits: Limits = UNLIMITED
    ) -> "FrameFeatureExtractor":
        """Create the preprocessor for `spec`, with `encoder` on `hardware` in evaluation mode."""
        frame_preprocessor = video.VideoPreprocessor(**spec.preparation, limits=limits)
        return cls(frame_preprocessor, hardware.move_module(encoder).eval(), hardware)

    def prepare(self, data: video.VideoSource, box: Box, span: Span | None = None) -> Entry:
        """Return the float16 features and the times of the frames in `span` of the video `data`."""
        return self.frame_preprocessor.prepare(data, box, span, self._encode_frames)

    def create_example(self) -> bytes:
        """Return a small generated video for warm-up and tracing."""
        return self.frame_preprocessor.create_example()

    def create_example_inputs(self) -> list[np.ndarray]:
        """Return the encoder's inputs for the example video: the pixels and the optical flow of its frames."""
        encoder_inputs: list[np.ndarray] = []

        def capture_inputs(pixels: np.ndarray, flow: np.ndarray) -> np.ndarray:
            encoder_inputs[:] = [pixels, flow]
            return pixels

        self.frame_preprocessor.prepare(self.create_example(), None, None, capture_inputs)
        return encoder_inputs

    def compile_encoder(self) -> "FrameFeatureExtractor":
        """Return a copy whose encoder runs with OpenVINO, or raise `CompilationError`."""
        encoder = openvino_backend.CompiledModule.from_module(
            self.encoder, *map(self.hardware.to_tensor, self.create_example_inputs())
        )
        if self.hardware.bf16:
            encoder = openvino_backend.CompiledModule(encoder.model, bf16=True)
        return replace(self, encoder=encoder)

    def _encode_frames(self, pixels: np.ndarray, flow: np.ndarray) -> np.ndarray:
        with torch.inference_mode(), self.hardware.autocast():
            return to_half(self.encoder(self.hardware.to_tensor(pixels), self.hardware.to_tensor(flow))).cpu().numpy()
