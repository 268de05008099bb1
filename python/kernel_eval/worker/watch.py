"""Tells the audit of a task whether its golden writes to its inputs."""

from collections.abc import Callable
from typing import Any

import torch

from kernel_eval.worker.values import encode


def _bytes_in(value: Any) -> list[torch.Tensor]:
    tensors: list[torch.Tensor] = []
    encode(value, tensors)
    return [tensor.reshape(-1).view(torch.uint8) for tensor in tensors]


def watched(function: Callable[..., Any]) -> Callable[..., tuple[Any, list[str]]]:
    """Gives the function's result, and the names of the arguments whose values it changed."""

    def call(**keywords: Any) -> tuple[Any, list[str]]:
        live = {name: _bytes_in(value) for name, value in keywords.items()}
        saved = {name: [view.clone() for view in views] for name, views in live.items()}
        result = function(**keywords)
        return result, [name for name in live if not all(map(torch.equal, live[name], saved[name]))]

    return call
