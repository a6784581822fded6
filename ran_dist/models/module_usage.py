"""Finds the submodules of a network that an output does not depend on."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


class ModuleUsage(NamedTuple):
    """A traced output, and the submodules that it does not depend on."""

    output: Tensor
    unused_modules: list[str]
    """The names of the outermost submodules that have parameters, and that the output does not use."""


def trace_usage(network: nn.Module, compute_output: Callable[[], Tensor]) -> ModuleUsage:
    """Call `compute_output`, and find the submodules of `network` that it does not use.

    A module is used if it is called, or if the output's autograd graph has one of its parameters. The result does
    not depend on the values of the weights.
    """
    called_modules: set[nn.Module] = set()
    with contextlib.ExitStack() as hooks:
        for module in network.modules():
            hooks.enter_context(module.register_forward_pre_hook(lambda called, _: called_modules.add(called)))
        with torch.enable_grad():
            output = compute_output()
    used_parameters = set(_walk_parameters(output))
    unused_names: list[str] = []
    for name, module in network.named_modules():
        parameters = set(module.parameters())
        is_used = not called_modules.isdisjoint(module.modules()) or not used_parameters.isdisjoint(parameters)
        if parameters and not is_used and not is_inside(name, unused_names):
            unused_names.append(name)
    return ModuleUsage(output, unused_names)


def is_inside(name: str, module_names: Iterable[str]) -> bool:
    """Return whether the parameter or module `name` belongs to one of `module_names`."""
    return name.startswith(tuple(f"{module_name}." for module_name in module_names))


def _walk_parameters(output: Tensor) -> Iterator[Tensor]:
    pending: list[Any] = [output.grad_fn]
    visited = set()
    while pending:
        node = pending.pop()
        if node is None or node in visited:
            continue
        visited.add(node)
        if hasattr(node, "variable"):
            yield node.variable
        pending += [parent for parent, _ in node.next_functions]
