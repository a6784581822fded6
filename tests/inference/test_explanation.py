import io

import numpy as np
import pytest
from PIL import Image

from ran_dist.explain import visualization
from ran_dist.inference import explanation
from ran_dist.inference.predictor import Predictor
from tests import helpers


@pytest.mark.parametrize("model", ["ran", "base"])
def test_attention_and_gradient_overlays_keep_the_aspect_ratio(model):
    predictor = Predictor(helpers.build_untrained_bundle(model, "images"))
    png_data = explanation.render_explanation(predictor, helpers.create_image(size=(80, 40)), None, None, None)
    pixels = np.asarray(Image.open(io.BytesIO(png_data)))
    assert pixels.shape == (explanation.EXPLANATION_IMAGE_SIZE // 2, explanation.EXPLANATION_IMAGE_SIZE, 3)


def test_each_part_of_a_bar_has_its_own_colour_and_a_height_proportional_to_its_weight():
    weights = np.array([[0.5, 0.25], [0, 0.25]])
    pixels = np.asarray(visualization.draw_sequence([Image.new("RGB", (8, 8))] * 2, weights, ["a", "b"]))
    bars = pixels[
        visualization.STEP_IMAGE_SIZE : visualization.STEP_IMAGE_SIZE + visualization.BAR_CHART_HEIGHT, [10, -10]
    ].transpose(1, 0, 2)
    part_colours = [bars[0, -1], bars[1, -1]]
    heights = [[(bar == colour).all(1).sum() for colour in part_colours] for bar in bars]
    assert heights == (32 * weights).tolist()


def test_skeleton_without_valid_joints_is_drawn_as_a_blank_image():
    (step_image,) = visualization.draw_skeletons(np.full((1, 1, 3, 2), np.nan), {"coordinates": "xy"})
    assert len(step_image.getcolors()) == 1
