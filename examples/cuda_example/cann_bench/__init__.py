import ctypes
from pathlib import Path

import torch

__all__ = ["add", "sqrt"]

_kernels = ctypes.CDLL(str(Path(__file__).with_name("kernels.so")))


def _launch(name: str, *inputs: torch.Tensor) -> torch.Tensor:
    y = torch.empty_like(inputs[0])
    launcher = getattr(_kernels, f"{name}_{str(y.dtype).removeprefix('torch.')}")
    pointers = [ctypes.c_void_p(tensor.data_ptr()) for tensor in (*inputs, y)]
    stream = ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)
    if status := launcher(*pointers, ctypes.c_int64(y.numel()), stream):
        raise RuntimeError(f"launching {name} failed with CUDA error {status}")
    return y


def add(x1: torch.Tensor, x2: torch.Tensor) -> torch.Tensor:
    return _launch("add", x1, x2)


def sqrt(x: torch.Tensor) -> torch.Tensor:
    return _launch("sqrt", x)
