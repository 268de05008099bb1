"""CPU kernels, callable as `cann_bench.<name>` and as `torch.ops.cann_bench.<name>`."""

from pathlib import Path

import torch

# Loading the library registers its operators; it is not a Python module.
torch.ops.load_library(str(Path(__file__).with_name("_C.abi3.so")))


def exp(
    x: torch.Tensor, base: float = -1.0, scale: float = 1.0, shift: float = 0.0
) -> torch.Tensor:
    return torch.ops.cann_bench.exp(x, base, scale, shift)


def sigmoid(x: torch.Tensor) -> torch.Tensor:
    return torch.ops.cann_bench.sigmoid(x)


def softmax(x: torch.Tensor, dim: int = -1) -> torch.Tensor:
    return torch.ops.cann_bench.softmax(x, dim)


def rms_norm(x: torch.Tensor, gamma: torch.Tensor, epsilon: float = 1e-6) -> torch.Tensor:
    return torch.ops.cann_bench.rms_norm(x, gamma, epsilon)
