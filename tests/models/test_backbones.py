import re
from typing import NamedTuple

import pytest
import safetensors.torch
import timm
import torch

from ran_dist import pipelines
from ran_dist.config import Trial
from ran_dist.errors import UserError
from ran_dist.models import IMAGE_MODELS, backbones, regions


class NetworkCase(NamedTuple):
    network: torch.nn.Module
    pixels: torch.Tensor


def build_network_case(backbone, model="ran"):
    torch.manual_seed(0)
    spec = backbones.build_spec(backbone, pretrained=False)
    size = spec.preparation["size"]
    pixels = torch.randint(256, (5, size, size, 3), dtype=torch.uint8)
    network = pipelines.build_network(Trial(model=model, frozen=False), spec, 3, pipelines.build_encoder(spec))
    return NetworkCase(network.eval(), pixels)


@pytest.mark.parametrize("backbone", ["test_resnet@64", "test_vit@64"])
@pytest.mark.parametrize("model", IMAGE_MODELS)
def test_a_prediction_depends_on_neither_the_batch_nor_its_order(backbone, model):
    network, pixels = build_network_case(backbone, model)
    permutation = torch.tensor([3, 0, 4, 2, 1])
    batched = network(pixels)
    shuffled = network(pixels[permutation])
    for index in range(5):
        single = network(pixels[index : index + 1])
        torch.testing.assert_close(single.logits[0], batched.logits[index], atol=1e-4, rtol=1e-4)
        if single.attention is not None:
            torch.testing.assert_close(single.attention[0], batched.attention[index], atol=1e-5, rtol=1e-4)
    torch.testing.assert_close(shuffled.logits, batched.logits[permutation], atol=1e-4, rtol=1e-4)


def test_a_transformers_patches_keep_their_positions_and_its_class_token_is_the_image_vector():
    network, pixels = build_network_case("test_vit@96")
    encoder = network.encoder
    images = (pixels.permute(0, 3, 1, 2) - encoder.mean) / encoder.std
    ((feature_map, class_token),) = encoder.net.forward_intermediates(
        images, indices=1, norm=True, return_prefix_tokens=True, intermediates_only=True
    )
    torch.testing.assert_close(encoder(pixels), torch.cat([regions.pool_cells(feature_map), class_token], 1))


def test_preprocessing_comes_from_the_weights_metadata():
    spec = backbones.build_spec("inception_v3.tf_in1k", pretrained=False)
    assert (spec.preparation["size"], spec.options["mean"]) == (299, [0.5, 0.5, 0.5])
    assert backbones.estimate_cost("vit_small_patch14_dinov2.lvd142m") == 224**2


def test_weights_load_from_a_file_and_batch_norm_then_keeps_its_statistics(tmp_path):
    original = timm.create_model("test_resnet")
    safetensors.torch.save_file(original.state_dict(), tmp_path / "weights.safetensors")
    spec = backbones.build_spec("test_resnet", pretrained=True)
    encoder = pipelines.build_encoder(spec)
    encoder.load_state_dict(backbones.load_initial_weights(spec, str(tmp_path / "weights.safetensors")))

    encoder.train()(torch.randint(256, (2, 64, 64, 3), dtype=torch.uint8))

    assert all(torch.equal(value, original.state_dict()[key]) for key, value in encoder.net.state_dict().items())


@pytest.mark.parametrize(
    ("name", "message"),
    [("resnet5O", "Did you mean resnet50"), ("resnet50.nope", "resnet50.a1_in1k"), ("resnet50@big", "after @")],
)
def test_an_invalid_backbone_raises_an_error_with_a_hint(name, message):
    with pytest.raises(UserError, match=message):
        backbones.build_spec(name, pretrained=True)


def test_a_weights_file_of_another_architecture_is_rejected(tiny_backbone_settings):
    with pytest.raises(UserError, match="does not hold weights for test_vit"):
        backbones.load_initial_weights(
            backbones.build_spec("test_vit", pretrained=True), tiny_backbone_settings["weights"]
        )


@pytest.mark.parametrize(
    ("name", "expected_blocks"), [("test_vit", {"blocks.5", "norm"}), ("test_resnet", {"layer4.0"})]
)
def test_only_the_last_blocks_get_a_gradient_in_partial_fine_tuning(name, expected_blocks):
    encoder = pipelines.build_encoder(backbones.build_spec(f"{name}@64", pretrained=False))
    encoder.freeze_early_blocks(0.17)
    encoder(torch.zeros(2, 64, 64, 3)).sum().backward()
    trained_names = [name for name, parameter in encoder.net.named_parameters() if parameter.grad is not None]
    assert {re.match(r"\w+(\.\d+)?", name)[0] for name in trained_names} == expected_blocks
