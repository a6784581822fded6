"""Saves and restores training checkpoints as safetensors files, without pickle."""

import json
from pathlib import Path

import safetensors.torch
from torch import Tensor

from ran_dist.errors import UserError
from ran_dist.models.weights import pack_tensors
from ran_dist.training.epoch import EpochResult
from ran_dist.training.trainer import Trainer

FORMAT_VERSION = 1


def save(trainer: Trainer, path: Path) -> None:
    """Write the state that `trainer` needs to resume after its last completed epoch."""
    tensors = {f"network/{key}": value for key, value in trainer.network.state_dict().items()}
    for index, state in trainer.optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{key}": value for key, value in state.items()}
    progress = {
        "epoch": trainer.epoch,
        "best_epoch": trainer.best_epoch,
        "best_merit": trainer.best_ranking_key,
        "history": [vars(epoch) for epoch in trainer.history],
    }
    metadata = {"format": str(FORMAT_VERSION), "progress": json.dumps(progress)}
    # save_file would hide the type of an error, such as a full disk.
    path.write_bytes(safetensors.torch.save(pack_tensors(tensors), metadata))


def restore(trainer: Trainer, path: Path) -> None:
    """Load the weights, optimiser state and progress in the checkpoint at `path` into `trainer`."""
    with safetensors.safe_open(path, "pt") as file:
        metadata = file.metadata()
    if metadata["format"] != str(FORMAT_VERSION):
        raise UserError(f"{path} is a checkpoint of format {metadata['format']}. Upgrade ran-dist to open it.")
    parameters = [parameter for group in trainer.optimizer.param_groups for parameter in group["params"]]
    network_state: dict[str, Tensor] = {}
    optimizer_state: dict[int, dict[str, Tensor]] = {}
    for name, value in safetensors.torch.load_file(path).items():
        prefix, _, key = name.partition("/")
        if prefix == "network":
            network_state[key] = value
            continue
        index, _, state_name = key.partition("/")
        parameter = parameters[int(index)].detach()
        if state_name != "step":
            # The fused optimiser iterates over raw memory, so each moment needs the memory layout of its parameter.
            value = parameter.clone().copy_(value)
        optimizer_state.setdefault(int(index), {})[state_name] = value
    # A checkpoint may also hold the weights of modules that the encoder removes.
    trainer.network.load_state_dict({key: network_state[key] for key in trainer.network.state_dict()})
    trainer.optimizer.load_state_dict(trainer.optimizer.state_dict() | {"state": optimizer_state})
    progress = json.loads(metadata["progress"])
    trainer.epoch = progress["epoch"]
    trainer.best_epoch = progress["best_epoch"]
    trainer.best_ranking_key = tuple(progress["best_merit"])
    trainer.history = [EpochResult(**fields) for fields in progress.get("history", ())]
