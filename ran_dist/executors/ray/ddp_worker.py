"""The entry point of each DDP worker of a trial under Ray Train."""

import os
import socket
from typing import Any

import ray
import ray.train
import torch
from ray.train.collective import broadcast_from_rank_zero
from ray.train.torch import get_device
from torch import distributed

from ran_dist import processes
from ran_dist.errors import StorageError, UserError, get_last_line
from ran_dist.executors.ray import data_streams
from ran_dist.trials import trial_runner
from ran_dist.trials.stage import StageConfig, TrialRecord

# Restarting the workers does not fix these errors. Any other error may be caused by the loss of a peer.
NON_RETRYABLE_ERRORS = (FloatingPointError, MemoryError, torch.OutOfMemoryError, UserError)


def run_worker(stage: StageConfig, record: TrialRecord, relay: Any) -> None:
    """Train the trial `record` as one worker. Report each epoch to `relay`, and block until it requests the next."""
    if stage.hardware.device == "cuda":
        torch.cuda.set_device(get_device())
    rank = _join_process_group(stage.hardware.device)
    try:
        trainer = trial_runner.build_trainer(stage, record)
        for new_epochs in trial_runner.run_epochs(stage, record, trainer, data_streams.stream_batches):
            if rank == 0:
                ray.get(relay.post_reports.remote([vars(epoch) for epoch in new_epochs]))
            if not ray.get(relay.wait_for_request.remote(trainer.epoch + 1)):
                break
    except NON_RETRYABLE_ERRORS as error:
        error_type = StorageError if isinstance(error, StorageError) else UserError
        ray.get(relay.close.remote(error_type(get_last_line(error))))
        if stage.worker_count != 1 and not isinstance(error, FloatingPointError):  # All workers diverge together.
            raise
    if distributed.is_initialized():
        distributed.destroy_process_group()


def select_network_interface(node_address: str) -> None:
    """Make Gloo listen on the interface that has `node_address`, unless the user has named one.

    By default Gloo advertises the address of the host name, which is 127.0.1.1 on Ubuntu and Debian. NCCL selects
    a routable interface by itself, so it is only kept on loopback.
    """
    interface = processes.find_network_interface(node_address)
    if not interface:
        return
    os.environ.setdefault("GLOO_SOCKET_IFNAME", interface)
    if node_address == processes.LOOPBACK:
        os.environ.setdefault("NCCL_SOCKET_IFNAME", interface)


def _join_process_group(device: str) -> int:
    """Create torch's process group on the address that Ray uses, and return this worker's rank."""
    context = ray.train.get_context()
    rank = context.get_world_rank()
    world_size = context.get_world_size()
    node_address = ray.util.get_node_ip_address()
    if world_size == 1:
        return rank
    select_network_interface(node_address)
    listener = socket.create_server((node_address, 0)) if rank == 0 else None
    master_address, master_port = broadcast_from_rank_zero(listener.getsockname() if listener else None)
    store = distributed.TCPStore(
        master_address,
        master_port,
        world_size,
        is_master=rank == 0,
        master_listen_fd=listener.detach() if listener else None,
    )
    backend = "nccl" if device == "cuda" else "gloo"
    distributed.init_process_group(backend, store=store, rank=rank, world_size=world_size)
    return rank
