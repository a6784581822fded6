import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from ran_dist.config import Trial
from ran_dist.media.joint_layouts import JOINT_LAYOUTS
from ran_dist.media.skeletons import create_schema
from ran_dist.models import SEQUENCE_MODELS
from ran_dist.models.skeleton import SkeletonHead
from ran_dist.models.skeleton_features import JointFeatureExtractor

LAYOUT = create_schema("openni", people=2)


def generate_frames(batch_size=3, step_count=6, layout=LAYOUT, seed=0):
    shape = (batch_size, step_count, layout["people"], layout["joints"], len(layout["coordinates"]))
    return torch.rand(shape, generator=torch.Generator().manual_seed(seed))


def build_fitted_head(model, layout=LAYOUT):
    torch.manual_seed(0)
    head = SkeletonHead(Trial(hidden=8, dropout=0, noise=0, flip=True), layout, 3, SEQUENCE_MODELS[model].build)
    head.fit(generate_frames(layout=layout))
    return head


@pytest.mark.parametrize("model", SEQUENCE_MODELS)
def test_the_output_is_invariant_to_padding_and_batch_order(model):
    head = build_fitted_head(model)
    batch = generate_frames(step_count=9)
    batch[0, 6:] = math.nan
    batch[1, :, 1] = math.nan
    batch[2, 3, 0, 4] = math.nan
    batched = head(batch)
    single = head(batch[:1, :6])
    reversed_output = head(batch.flip(0))
    torch.testing.assert_close(batched.logits[:1], single.logits)
    torch.testing.assert_close(batched.logits, reversed_output.logits.flip(0))
    if single.penalty is not None:
        torch.testing.assert_close(batched.penalty[:1], single.penalty)
    if single.attention is not None:
        torch.testing.assert_close(batched.attention[:1, :6], single.attention)
        torch.testing.assert_close(batched.attention.sum((1, 2)), torch.ones(3))
        assert not batched.attention[batch[..., 0].isnan().flatten(2)].any()


@pytest.mark.parametrize("model", SEQUENCE_MODELS)
def test_missing_joints_give_finite_gradients(model):
    head = build_fitted_head(model)
    batch = generate_frames()
    batch[0] = math.nan
    batch[1, :, 1] = math.nan
    batch[2, 2:4] = math.nan
    output = head(batch, draws=torch.rand(3, 8))
    (output.logits.square().sum() + (0 if output.penalty is None else output.penalty.sum())).backward()
    assert all(weight.grad.isfinite().all() for weight in head.parameters())


@pytest.mark.parametrize("coordinates", ["xy", "xyc", "xyz", "xyzc"])
@pytest.mark.parametrize(("people", "joints"), [(1, 1), (3, 4), *((1, body) for body in JOINT_LAYOUTS)])
def test_any_layout_gives_logits_that_depend_on_the_input(people, joints, coordinates):
    generic_layout = {"people": people, "joints": joints, "coordinates": coordinates}
    layout = create_schema(joints, people, coordinates) if joints in JOINT_LAYOUTS else generic_layout
    logits = build_fitted_head("sta-lstm", layout)(generate_frames(layout=layout), draws=torch.rand(3, 8)).logits
    assert logits.isfinite().all() and not torch.allclose(logits[0], logits[1])


@given(angle=st.floats(-3, 3), scale=st.floats(0.01, 500), shift=st.floats(-20, 20))
def test_features_are_invariant_to_position_scale_and_view(angle, scale, shift):
    cos = math.cos(angle)
    sin = math.sin(angle)
    batch = generate_frames()
    transformed = (batch @ torch.tensor([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]) + shift) * scale
    extractor = JointFeatureExtractor(Trial(view=True), LAYOUT)
    torch.testing.assert_close(extractor(transformed), extractor(batch), atol=2e-3, rtol=0)


def test_mirroring_exchanges_left_and_right_and_people_are_swapped_only_if_both_are_present():
    names = LAYOUT["names"]
    batch = generate_frames(batch_size=2)
    batch[1, :, 1] = math.nan
    extractor = JointFeatureExtractor(Trial(flip=True, view=False), LAYOUT)

    def compute_augmented_features(*, swap, mirror):
        draws = torch.tensor([[0.5] * 6 + [0.0 if swap else 0.9, 0.0 if mirror else 0.9]] * 2)
        return extractor(batch, draws)[0].unflatten(2, (2, -1))

    original = compute_augmented_features(swap=False, mirror=False)
    swapped = compute_augmented_features(swap=True, mirror=False)
    mirrored = compute_augmented_features(swap=False, mirror=True)
    torch.testing.assert_close(original.flatten(2, 3), extractor(batch)[0])
    torch.testing.assert_close((swapped[0], swapped[1]), (original[0].flip(1), original[1]))
    left_index = names.index("left_hand")
    right_index = names.index("right_hand")
    torch.testing.assert_close(
        mirrored[..., left_index, :], original[..., right_index, :] * torch.tensor([-1, 1, 1] * 4)
    )


def test_a_model_trained_with_flips_has_flip_invariant_logits_and_equivariant_attention():
    head = build_fitted_head("sta-lstm").eval()
    batch = generate_frames()
    flipped_frames, permutation = head.pose.flip_frames(batch, torch.tensor([[True, True]] * 3))
    original = head(batch)
    flipped_output = head(flipped_frames)
    torch.testing.assert_close(flipped_output.logits, original.logits)
    torch.testing.assert_close(flipped_output.attention, original.attention[:, :, permutation[0]])
    torch.testing.assert_close(head(batch[:1]).logits, original.logits[:1])


@pytest.mark.parametrize(
    ("body", "joint_count", "index", "name"),
    [
        ("coco", 17, 9, "left_wrist"),
        ("kinect1", 20, 11, "right_hand"),
        ("kinect2", 25, 23, "right_fingertip"),
        ("mediapipe", 33, 23, "left_hip"),
        ("openni", 15, 8, "right_hand"),
    ],
)
def test_known_layouts_have_their_published_order(body, joint_count, index, name):
    assert (len(set(JOINT_LAYOUTS[body].names)), JOINT_LAYOUTS[body].names[index]) == (joint_count, name)
