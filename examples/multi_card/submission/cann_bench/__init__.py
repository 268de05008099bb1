import ctypes
from pathlib import Path

import torch
import torch.distributed as dist

_matmul = ctypes.CDLL(str(Path(__file__).with_name("matmul.so"))).matmul
_matmul.argtypes = [ctypes.c_void_p] * 4 + [ctypes.c_int64] * 5


def matmul_all_reduce(
    x1: torch.Tensor,
    x2: torch.Tensor,
    hcom: str,
    world_size: int,
    reduce_op: str = "sum",
    bias: torch.Tensor | None = None,
    is_trans_b: bool = False,
) -> torch.Tensor:
    weight = x2.t() if is_trans_b else x2
    (m, k), n = x1.shape, weight.shape[1]
    y = x1.new_empty(m, n)
    addresses = [None if it is None else it.data_ptr() for it in (x1, weight, bias, y)]
    _matmul(*addresses, m, k, n, *weight.stride())
    dist.all_reduce(y)
    return y
