"""Attributes a class's logit to the input by its gradient, which also works for models without attention."""

import threading
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ran_dist.models.network import StagedHead
from ran_dist.runtime.model_runner import ModelRunner

_hook_lock = threading.Lock()


def compute_relevance(runner: ModelRunner, inputs: np.ndarray, label: int) -> np.ndarray:
    """Return the relevance of each part of `inputs` for the class with index `label`.

    That is Grad-CAM for an image, [rows, columns], and for a 3D CNN's clip, [steps, rows, columns]. For a sequence
    model it is the magnitude of gradient times input, [steps, parts]. Other threads may use the network concurrently.
    """
    # cuDNN has no backward pass for an LSTM in evaluation mode.
    with _hook_lock, torch.backends.cudnn.flags(enabled=runner.network.encoder is not None):
        return _compute_relevance(runner, inputs, label)


def _compute_relevance(runner: ModelRunner, inputs: np.ndarray, label: int) -> np.ndarray:
    network: Any = runner.network.eval().requires_grad_(requires_grad=False)
    captured = list[Tensor]()
    thread_id = threading.get_ident()

    def capture_activations(activations: Tensor) -> Tensor:
        if threading.get_ident() != thread_id:
            return activations
        captured.append(activations.detach().requires_grad_())
        return captured[0].clone()

    encoder = network.encoder
    has_staged_head = isinstance(network.head, StagedHead)
    if has_staged_head:
        hook = encoder.register_forward_hook(lambda _, __, output: capture_activations(output))
    elif encoder is None:
        hook = network.head.model.register_forward_pre_hook(lambda _, args: (capture_activations(args[0]), *args[1:]))
    else:
        hook = encoder.intercept_feature_map(capture_activations)
    with hook, torch.enable_grad(), runner.hardware.autocast():
        logit = network(runner.hardware.to_tensor(inputs[None])).logits[0, label]
        activations = captured[0].detach().float()
        gradient = torch.autograd.grad(logit, captured[0])[0].float()
    if encoder is None:  # The first of a skeleton's flipped copies is the original.
        return (activations * gradient)[0].abs().sum(-1).cpu().numpy()
    if not has_staged_head:
        activations = encoder.to_feature_map(activations)
        gradient = encoder.to_feature_map(gradient)
    channel_weights = gradient[0].mean((-2, -1), keepdim=True)
    return (activations[0] * channel_weights).sum(0).relu().cpu().numpy()
