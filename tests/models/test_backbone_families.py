"""The smallest model of each family in timm, with random weights.

Families whose smallest model has more than 150M parameters are omitted.
"""

from typing import NamedTuple

import pytest
import timm
import torch

from ran_dist import UserError, pipelines
from ran_dist.cache.encoder_store import EncoderStore
from ran_dist.config import Trial
from ran_dist.explain import grad_cam
from ran_dist.models import backbones
from ran_dist.models.network import EncoderSpec
from ran_dist.runtime.model_runner import ImageRunner
from ran_dist.tasks import Classification
from ran_dist.training.hardware import Hardware

pytestmark = pytest.mark.slow

ANY_SIZE_MODELS = """
    convmixer_768_32 convnext_zepto_rms cpubone_nano cs3darknet_focus_s csatv2 cspnext_tiny davit_tiny densenet121
    dla46x_c dpn68 edgenext_xx_small efficientvit_b0 emo_1m ese_vovnet19b_dw fasternet_t0 fastvit_t8
    focalnet_tiny_srf ghostnet_100 hardcorenas_b hgnetv2_b0 hrnet_w18_small iformer_t inception_next_atto
    inception_resnet_v2 inception_v3 inception_v4 lcnetv2_small legacy_seresnet18 legacy_xception lowformer_b0
    mambaout_femto mobilenetv2_050 mobilenetv3_small_050 mobileone_s1 mobilevit_xxs naflexvit_base_patch16_radio_v5
    nasnetalarge nextvit_small nf_regnet_b1 pnasnet5large poolformerv2_s12 pvt_v2_b0 qwen3_vit_88m rdnet_tiny
    regnetx_002 repghostnet_050 repvit_m1 res2next50 resnest14d resnet10t resnetv2_18 rexnet_100 sam2_hiera_tiny
    selecsls60 shvit_s1 skresnet18 starnet_s1 tiny_vit_5m_224 tinynext_t tresnet_m vgg11 xception41p
""".split()  # noqa: SIM905
FIXED_SIZE_MODELS = """
    beit_base_patch16_224 cait_xxs24_224 convit_tiny deit_tiny_patch16_224 eca_botnext26ts_256 efficientformer_l1
    efficientformerv2_s0 efficientvit_m0 gcvit_xxtiny hiera_tiny_224 levit_128s maxvit_rmlp_pico_rw_256 mvitv2_tiny
    nest_tiny_jx pit_ti_224 resmlp_12_224 samvit_base_patch16 sequencer2d_s swiftformer_xs
    swin_tiny_patch4_window7_224 swinv2_cr_tiny_ns_224 swinv2_tiny_window16_256 tnt_s_legacy_patch16_224
    twins_svt_small visformer_tiny vit_srelpos_small_patch16_224 vit_tiny_patch16_224 vit_tiny_patch16_dinov3_qkvb
    vit_tiny_r_s16_p8_224 vitamin_small_224 volo_d1_224 xcit_nano_12_p8_224
""".split()  # noqa: SIM905
# These share a family with a model above, but pool differently.
POOLING_VARIANTS = (
    "eva02_tiny_patch14_224@56",
    "vit_base_patch32_siglip_256@64",
    "maxvit_tiny_tf_224",
    "pit_ti_distilled_224",
    "deit_tiny_distilled_patch16_224@64",
    "test_vit3",
)
BACKBONES = (*(f"{name}@128" for name in ANY_SIZE_MODELS), *FIXED_SIZE_MODELS, *POOLING_VARIANTS)
CPU = Hardware("cpu", bf16=False)


class EncoderCase(NamedTuple):
    spec: EncoderSpec
    encoder: torch.nn.Module
    pixels: torch.Tensor


def build_encoder_case(backbone):
    torch.manual_seed(0)
    spec = backbones.build_spec(backbone, pretrained=False)
    size = spec.preparation["size"]
    pixels = torch.randint(256, (1, size, size, 3), dtype=torch.uint8)
    return EncoderCase(spec, CPU.move_module(pipelines.build_encoder(spec)).eval(), pixels)


@pytest.mark.parametrize("backbone", BACKBONES)
def test_a_backbone_outputs_a_map_uses_all_its_parameters_and_trains_its_last_blocks(backbone):
    spec, encoder, pixels = build_encoder_case(backbone)
    feature_map, image_vector = encoder.encode_images(pixels)
    assert min(feature_map.shape[2:]) >= 2
    assert feature_map.shape[1] == image_vector.shape[1] == spec.width
    (feature_map.sum() + image_vector.sum()).backward()
    assert [name for name, parameter in encoder.named_parameters() if parameter.grad is None] == []

    encoder.freeze_early_blocks(0.17)
    assert encoder.encode_images(pixels)[0].requires_grad
    assert not all(parameter.requires_grad for parameter in encoder.parameters())

    trial = Trial(model="base", frozen=False)
    runner = ImageRunner(pipelines.build_network(trial, spec, 2, encoder), trial, CPU, Classification())
    assert min(grad_cam.compute_relevance(runner, pixels[0].numpy(), label=0).shape) >= 2


@pytest.mark.parametrize(
    "backbone", ["eva02_tiny_patch14_224@56", "beit_base_patch16_224@32", "test_vit3", "vit_base_patch32_siglip_256@64"]
)
def test_the_image_vector_is_the_output_of_the_trained_pooling(backbone):
    spec, encoder, pixels = build_encoder_case(backbone)
    reference = timm.create_model(spec.options["architecture"], num_classes=0, **spec.options["arguments"]).eval()
    reference.load_state_dict(encoder.net.state_dict())
    with torch.no_grad():
        torch.testing.assert_close(
            encoder(pixels)[:, -1], reference(encoder.normalize_pixels(pixels)), atol=1e-4, rtol=1e-4
        )


@pytest.mark.parametrize("backbone", ["coat_tiny", "crossvit_tiny_240", "efficientvim_m1"])
def test_a_backbone_with_several_final_maps_is_rejected(backbone):
    with pytest.raises(UserError, match="gives no spatial map"):
        backbones.build_spec(backbone, pretrained=False)


def test_the_encoder_store_saves_only_the_weights_that_the_encoder_uses(tmp_path):
    spec = backbones.build_spec("mobilenetv3_small_050@64", pretrained=False)
    store = EncoderStore(str(tmp_path))
    stored_weights = store.load_weights(store.add_encoder([], spec, backbones.load_initial_weights(spec, None)))
    assert stored_weights.keys() == pipelines.build_encoder(spec).state_dict().keys()
    assert not any("conv_head" in key for key in stored_weights)


def test_a_model_that_stores_no_readout_options_keeps_its_class_token():
    """Its head was trained on that token, whatever pooling the backbone has."""
    options = backbones.build_spec("eva02_tiny_patch14_224@56", pretrained=False).options
    del options["pooling_modules"]
    encoder = pipelines.PIPELINES["images"].backbones.encoder_class(**options).eval()
    pixels = torch.randint(256, (1, 56, 56, 3), dtype=torch.uint8)
    torch.testing.assert_close(
        encoder(pixels)[:, -1], encoder.net.forward_features(encoder.normalize_pixels(pixels))[:, 0]
    )
