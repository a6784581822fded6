from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest
import safetensors.torch
import timm
import torch
import torchvision

from ran_dist import UserError, pipelines
from ran_dist.config import Trial
from ran_dist.datasets.synthetic_video import write_video
from ran_dist.models import CLIP_MODELS, SEQUENCE_MODELS, backbones_3d, frames, sta_cnn
from ran_dist.models.network import EncoderSpec, Network
from ran_dist.runtime.frame_features import FrameFeatureExtractor
from ran_dist.training.clips import Clips
from ran_dist.training.hardware import Hardware
from ran_dist.training.trainer import Trainer
from tests import videos

CPU = Hardware("cpu", bf16=False)


class VideoModel(NamedTuple):
    network: Network
    trial: Trial
    spec: EncoderSpec
    encoder: torch.nn.Module


def build_video_model(model, backbone="test_resnet@32", file=None, **settings):
    pipeline = pipelines.select_pipeline("video", [model])
    spec = pipeline.backbones.create_spec(backbone, pretrained=bool(file))
    encoder = pipelines.build_encoder(spec)
    encoder.load_state_dict(pipeline.backbones.load_initial_weights(spec, file and str(file)))
    trial = Trial(**pipeline.defaults | {"model": model, "frozen": not spec.three_d} | settings)
    torch.manual_seed(0)
    network = pipelines.build_network(trial, spec, 2, encoder if spec.three_d else None)
    return VideoModel(network.eval(), trial, spec, encoder)


def generate_pixels(*shape):
    return torch.randint(0, 255, (*shape, 32, 32, 3), dtype=torch.uint8, generator=torch.Generator().manual_seed(0))


def perturb_weights(module):
    for name, value in module.state_dict().items():
        if value.is_floating_point() and "running_var" not in name:
            value += 0.05 * torch.randn_like(value)
    return module.eval()


@pytest.mark.parametrize("model", CLIP_MODELS)
@pytest.mark.parametrize("backbone", ["test_resnet", "resnet18", "resnet26d"])
def test_an_inflated_network_on_a_still_clip_gives_its_2d_networks_logits(backbone, model, tmp_path):
    network_2d = perturb_weights(timm.create_model(backbone, num_classes=2))
    safetensors.torch.save_file(network_2d.state_dict(), tmp_path / "2d.safetensors")
    network, *_, encoder = build_video_model(model, f"{backbone}@32", tmp_path / "2d.safetensors")
    network.head.classifier.load_state_dict(network_2d.fc.state_dict())
    images = generate_pixels(3)
    actual = CPU.move_module(network)(images[:, None].expand(-1, 5, -1, -1, -1)).logits
    torch.testing.assert_close(actual, network_2d(encoder.normalize_pixels(images)), rtol=1e-3, atol=1e-4)


def test_an_untrained_sta_module_is_the_identity_in_torchvisions_networks_and_gets_a_gradient(tmp_path):
    reference = perturb_weights(torchvision.models.video.mc3_18(num_classes=2))
    torch.save(reference.state_dict(), tmp_path / "video.pth")
    network, *_, encoder = build_video_model("sta-cnn", "mc3_18@32", tmp_path / "video.pth")
    network.head.classifier.load_state_dict(reference.fc.state_dict())
    clips = generate_pixels(2, 4)
    output = network(clips)
    expected = reference(encoder.normalize_pixels(clips.flatten(0, 1)).unflatten(0, (2, 4)).transpose(1, 2))
    torch.testing.assert_close(output.logits, expected, rtol=1e-3, atol=1e-4)
    torch.testing.assert_close(output.attention, torch.full((2, 4, 1), 1 / 4))
    output.logits[:, 0].sum().backward()
    assert all(gate.conv2.weight.grad.any() for gate in network.head.gates)


@pytest.mark.parametrize("backbone", ["r3d_18", "r2plus1d_18"])
def test_attention_has_every_step_where_the_network_strides_in_time(backbone):
    assert build_video_model("sta-cnn", f"{backbone}@32").network(generate_pixels(1, 6)).attention.shape == (1, 6, 1)


def test_unsupported_architectures_and_mismatched_weights_are_rejected(tiny_backbone_settings):
    with pytest.raises(UserError, match="cannot be inflated"):
        backbones_3d.build_spec("test_vit", pretrained=False)
    with pytest.raises(UserError, match="does not hold weights"):
        build_video_model("cnn", "r3d_18@32", tiny_backbone_settings["weights"])


@pytest.mark.parametrize("model", [*SEQUENCE_MODELS, *CLIP_MODELS])
def test_a_clips_output_does_not_depend_on_its_batch(model):
    network, _, spec, _ = build_video_model(model, frame_regions=True)
    clips = generate_pixels(4, 6) if spec.three_d else torch.randn(4, 6, 7, spec.width)
    batched = perturb_weights(network)(clips)
    single = network(clips[2:3])
    torch.testing.assert_close(batched.map_tensors(lambda tensor: tensor[2:3])[:2], single[:2], rtol=1e-3, atol=1e-4)


def test_augmentation_is_the_same_across_a_clips_frames():
    clips = generate_pixels(1, 1).expand(6, 5, -1, -1, -1)
    augmented_clips = sta_cnn.augment_clips(
        clips, torch.rand(6, 8, generator=torch.Generator().manual_seed(0)), flip=True
    )
    assert augmented_clips.shape == clips.shape and (augmented_clips == augmented_clips[:, :1]).all()
    assert len(augmented_clips[:, 0].unique(dim=0)) == 6


def test_the_map_is_pooled_with_weights_from_the_optical_flow():
    feature_map = torch.eye(16).view(1, 16, 4, 4)
    flow = torch.zeros(1, 8, 8, 2)
    flow[0, :2, :2, 1] = 0.05
    flow[0, 6:, 6:, 1] = -0.05
    speed_pooled, downward_pooled = frames.pool_by_motion(feature_map, flow)[0]
    assert speed_pooled[[0, 15]].tolist() == pytest.approx([0.5, 0.5], abs=0.01)
    assert downward_pooled[[0, 15]].tolist() == pytest.approx([0.5, -0.5], abs=0.01)
    torch.testing.assert_close(
        frames.pool_by_motion(feature_map, 0 * flow)[0], torch.tensor([[1 / 16], [0]]).expand(2, 16)
    )


@pytest.fixture(scope="module")
def reversed_clip_pairs(tmp_path_factory):
    """Return pairs of clips with the same frames, forwards and backwards, as "pixels" and as decoded "features"."""
    *_, spec, encoder = build_video_model("mean")
    extractor = FrameFeatureExtractor.from_spec(replace(spec, preparation={"size": 32, "rate": 8}), encoder, CPU)
    file = tmp_path_factory.mktemp("orders") / "a.mp4"
    clips = {"pixels": [], "features": []}
    for seed in range(24):
        for label in videos.FADE_LABELS:
            clip = videos.create_fade_frames(label, seed)
            write_video(file, clip, frame_rate=8)
            clips["pixels"].append(clip)
            clips["features"].append(extractor.prepare(str(file), None)[0])
    return clips


@pytest.mark.parametrize(
    ("model", "settings", "should_learn"),
    [
        ("amv-lstm", {}, True),
        ("amv-lstm", {"motion": False, "shortcut": False}, True),
        ("sta-cnn", {"backbone_lr": 3e-3, "epochs": 14}, True),
        ("mean", {}, False),
    ],
)
def test_classes_that_differ_only_in_order_are_learnt_but_not_by_the_mean(
    reversed_clip_pairs, model, settings, should_learn
):
    network, trial, spec, _ = build_video_model(model, **{"epochs": 8, "batch_size": 8, "dropout": 0.1} | settings)

    def select_clips(indices):
        sequences = [reversed_clip_pairs["pixels" if spec.three_d else "features"][index] for index in indices]
        return Clips(list(map(str, indices)), indices % 2, sequences, np.array([(0.0, 8)] * len(indices)), trial)

    train_clips = select_clips(np.arange(32))
    validation_clips = select_clips(np.arange(32, 48))
    *_, last_epoch = Trainer(network, trial, 2, CPU).run_epochs(
        train_clips.build_training_source(), validation_clips.build_evaluation_source(), "accuracy"
    )
    assert last_epoch.scores["accuracy"] > 0.9 if should_learn else last_epoch.scores["accuracy"] < 0.65
