import torch
import triton
import triton.language as tl

from ._grid import TILE, grid_for


@triton.jit
def add_kernel(x1, x2, y, count, TILE: tl.constexpr):
    for start in range(tl.program_id(0) * TILE, count, tl.num_programs(0) * TILE):
        offsets = start + tl.arange(0, TILE)
        inside = offsets < count
        total = tl.load(x1 + offsets, mask=inside) + tl.load(x2 + offsets, mask=inside)
        tl.store(y + offsets, total, mask=inside)


def add(x1: torch.Tensor, x2: torch.Tensor) -> torch.Tensor:
    if x1.shape != x2.shape or x1.dtype != x2.dtype:
        raise ValueError("x2 must have the shape and dtype of x1")
    y = torch.empty_like(x1)
    add_kernel[grid_for(y)](x1, x2, y, y.numel(), TILE)
    return y
