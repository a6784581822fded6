"""Computes the outputs that the golden tests compare, from the home directory in ``RAN_DIST_HOME``."""

import json

import onnx

import ran_dist
from ran_dist import environment, pipelines
from ran_dist.tracking import registry
from ran_dist.training import checkpoints
from ran_dist.training.hardware import Hardware
from ran_dist.training.trainer import Trainer
from tests.golden import inputs

MODELS = ("images", "finetuned", "table", "skeleton-detector", "video-detector")
CHECKPOINTED_MODELS = ("finetuned", "skeleton-detector", "video-detector")
EXPORTED_MODELS = ("images", "skeleton-detector")


def get_prediction(model_name):
    (prediction,) = ran_dist.predict(model_name, inputs.generate_input(model_name))
    return prediction


def get_restored_state(model_name):
    """Restore the model's checkpoint. Return its progress, and each parameter's first value and first moment."""
    version = registry.find_model(model_name)
    bundle = version.load_bundle()
    metadata = bundle.metadata
    output_count = len(metadata.classes) + bool(metadata.lengths)
    encoder = None if metadata.trial.frozen else pipelines.build_encoder(metadata.encoder)
    network = pipelines.build_network(metadata.trial, metadata.encoder, output_count, encoder)
    trainer = Trainer(network, metadata.trial, output_count, Hardware("cpu", bf16=False))
    (path,) = environment.get_local_path(environment.get_home()).glob(f"runs/{version.run_id}/*/checkpoint.safetensors")
    checkpoints.restore(trainer, path)
    parameters = {}
    for name, parameter in network.named_parameters():
        if state := trainer.optimizer.state.get(parameter):
            parameters[name] = [parameter.flatten()[0].item(), state["exp_avg"].flatten()[0].item()]
    return {
        "epoch": trainer.epoch,
        "best_epoch": trainer.best_epoch,
        "train_losses": [epoch.train_loss for epoch in trainer.history],
        "parameters": parameters,
    }


def get_onnx_interface(model_name, output_directory):
    result = ran_dist.export(model_name, output_directory / f"{model_name}.onnx")
    metadata = {entry.key: json.loads(entry.value) for entry in onnx.load(result["output"]).metadata_props}
    # The method is prose, and may be reworded.
    del metadata["preprocessing"]["method"]
    return {"inputs": result["inputs"], "outputs": result["outputs"], "metadata": metadata}
