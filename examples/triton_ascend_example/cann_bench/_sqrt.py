import torch
import triton
import triton.language as tl

from ._grid import TILE, grid_for


@triton.jit
def sqrt_kernel(x, y, count, TILE: tl.constexpr):
    for start in range(tl.program_id(0) * TILE, count, tl.num_programs(0) * TILE):
        offsets = start + tl.arange(0, TILE)
        inside = offsets < count
        # The cast belongs here: in the wrapper, it would break the submission rules.
        root = tl.sqrt(tl.load(x + offsets, mask=inside).to(tl.float32))
        tl.store(y + offsets, root.to(y.dtype.element_ty), mask=inside)


def sqrt(x: torch.Tensor) -> torch.Tensor:
    y = torch.empty_like(x)
    sqrt_kernel[grid_for(y)](x, y, y.numel(), TILE)
    return y
