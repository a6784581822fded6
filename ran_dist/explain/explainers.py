"""Renders one input file: unchanged, with the model's attention, or with its gradients."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from PIL import Image

from ran_dist.explain import grad_cam, visualization
from ran_dist.media import Box, Entry, Preprocessor, images, timeline, video
from ran_dist.models.frames import FrameHead
from ran_dist.models.network import EncoderSpec
from ran_dist.runtime.model_runner import ModelRunner
from ran_dist.runtime.sequence_runner import SequenceRunner


class ExplainedModel(NamedTuple):
    """The parts of a predictor that an explainer uses."""

    spec: EncoderSpec
    preprocessor: Preprocessor
    runner: ModelRunner
    predict_entry: Callable[[Entry], dict[str, Any]]


@dataclass
class Explainer(ABC):
    """Explains the prediction for the file `data`. Intermediate results are computed on first use and cached."""

    model: ExplainedModel
    data: Any
    box: Box
    span: timeline.Span | None
    max_image_side: int = visualization.DEFAULT_IMAGE_SIZE
    """The longer side of a rendered image, in pixels. The steps of a sequence have a fixed size."""

    legend: ClassVar[str] = ""
    """A sentence on how to read the rendering, beyond its colours."""
    gradient_caption: ClassVar[str] = "Grad-CAM"

    @cached_property
    def entry(self) -> Entry:
        """The file after the model's preprocessing."""
        return self.model.preprocessor.prepare(self.data, self.box, self.span)

    @cached_property
    def prediction(self) -> dict[str, Any]:
        """The JSON values of the prediction for the file."""
        return self.model.predict_entry(self.entry)

    def render_panels(self, label: int) -> dict[str, Image.Image]:
        """Render the attention, if the model has any, and the gradients for the class index `label`, by caption."""
        attention = self.compute_attention()
        panels = {} if attention is None else {"Attention": self.render_image(attention)}
        return panels | {self.gradient_caption: self.render_image(self.compute_relevance(label))}

    @abstractmethod
    def render_image(self, weights: np.ndarray | None = None) -> Image.Image:
        """Render the input, overlaid with the attention or relevance `weights` if they are given."""

    @abstractmethod
    def compute_attention(self) -> np.ndarray | None:
        """Return the attention weights, or None if the model has no attention."""

    @abstractmethod
    def compute_relevance(self, label: int) -> np.ndarray:
        """Return the gradient-based relevance of the input for the class with index `label`."""


class ImageExplainer(Explainer):
    """Explains the prediction for an image, or for a box in it."""

    @cached_property
    def image(self) -> Image.Image:
        """The region that the model receives, resized so that its longer side is `max_image_side`."""
        image = images.decode_image(self.data, None if self.box else self.max_image_side)[0]
        window = self.entry[1] if self.box else (0, 0, *image.size)
        window_size = np.subtract(window[2:], window[:2])
        width, height = (window_size * self.max_image_side / window_size.max()).round().clip(min=1).astype(int).tolist()
        return image.resize((width, height), box=window)

    def render_image(self, weights: np.ndarray | None = None) -> Image.Image:
        """Render the image, with a heat map of `weights` if they are given."""
        return self.image if weights is None else visualization.overlay_heatmap(self.image, weights)

    def compute_attention(self) -> np.ndarray | None:
        """Return the attention map, [rows, columns], or None if the model has no attention."""
        attention = self.prediction["attention"]
        return np.array(attention["map"]) if attention else None

    def compute_relevance(self, label: int) -> np.ndarray:
        """Return the Grad-CAM map, [rows, columns], for the class with index `label`."""
        return grad_cam.compute_relevance(self.model.runner, self.entry[0], label)

    def render_panels(self, label: int) -> dict[str, Image.Image]:
        """Render the plain image too, because the heat maps cover it."""
        return {"Input": self.render_image()} | super().render_panels(label)


class SequenceExplainer(Explainer):
    """Explains the prediction for one clip of a sequence."""

    legend = "Time runs to the right, and bar height is the weight per step."
    gradient_caption = "Gradient times input"

    def compute_attention(self) -> np.ndarray | None:
        """Return the attention weights of each step of the clip, or None if the model has no attention."""
        runner = self.model.runner
        assert isinstance(runner, SequenceRunner)
        frames = self.entry[0]
        attention = runner.classify_intervals(frames, np.array([(0, len(frames))])).attention
        return None if attention is None else attention[0].numpy()

    def compute_relevance(self, label: int) -> np.ndarray:
        """Return the relevance of each step of the clip for the class with index `label`."""
        return grad_cam.compute_relevance(self.model.runner, self._sample_clip(self.entry[0]), label)

    def _sample_clip(self, frames: np.ndarray) -> np.ndarray:
        trial = self.model.runner.trial
        positions = timeline.sample_positions(np.array([(0, len(frames))]), trial.frames, trial.sampling)
        return np.asarray(timeline.resample_sequences([frames], positions)[0])


class SkeletonExplainer(SequenceExplainer):
    """Explains the prediction for a skeleton sequence."""

    def render_image(self, weights: np.ndarray | None = None) -> Image.Image:
        """Render the clip's steps in a row, with coloured joints and a bar chart of `weights` if they are given."""
        step_images = visualization.draw_skeletons(
            self._sample_clip(self.entry[0]), self.model.spec.preparation, weights
        )
        return visualization.draw_sequence(step_images, weights)


class VideoExplainer(SequenceExplainer):
    """The base of the explainers of video."""

    @cached_property
    def step_images(self) -> list[Image.Image]:
        """The frames of the clip, which are decoded again at display size."""
        preprocessor = video.VideoPreprocessor(**self.model.spec.preparation)
        frames, _ = replace(preprocessor, size=visualization.STEP_IMAGE_SIZE).prepare(self.data, self.box, self.span)
        return list(map(Image.fromarray, self._sample_clip(frames)))


class FrameFeatureExplainer(VideoExplainer):
    """Explains the prediction of a sequence model on the features of a video's frames."""

    def render_image(self, weights: np.ndarray | None = None) -> Image.Image:
        """Render the clip's steps in a row, with a bar chart of the `weights` of each part if they are given."""
        if weights is None:
            return visualization.draw_sequence(self.step_images)
        head = self.model.runner.network.head
        assert isinstance(head, FrameHead)
        return visualization.draw_sequence(self.step_images, weights, head.part_names)


class VideoCNNExplainer(VideoExplainer):
    """Explains the prediction of a 3D CNN."""

    gradient_caption = "Grad-CAM"

    def render_image(self, weights: np.ndarray | None = None) -> Image.Image:
        """Render the clip's steps in a row, with a bar chart of `weights`, and heat maps if they are Grad-CAM's."""
        step_images = self.step_images
        if weights is not None and weights.ndim == 3:  # The map may have fewer steps than the clip.
            weights = weights[np.arange(len(step_images)) * len(weights) // len(step_images)]
            step_images = [
                visualization.overlay_heatmap(image, step_weights, weights.max())
                for image, step_weights in zip(step_images, weights, strict=True)
            ]
        return visualization.draw_sequence(step_images, weights)
