import tilelang
import tilelang.language as T
import torch

from ._launch import BLOCK, PASSES, TILE, launch_flat


@tilelang.jit(out_idx=[-1], pass_configs=PASSES)
def add_kernel(count, dtype):
    # The vector unit has no bfloat16 arithmetic.
    widens = dtype == "bfloat16"

    @T.prim_func
    def main(
        x1: T.Tensor((count,), dtype), x2: T.Tensor((count,), dtype), y: T.Tensor((count,), dtype)
    ):
        with T.Kernel(T.ceildiv(count, BLOCK), is_npu=True) as (block, core):
            first = T.alloc_ub((TILE,), dtype)
            second = T.alloc_ub((TILE,), dtype)
            wide_first = T.alloc_ub((TILE,), "float32")
            wide_second = T.alloc_ub((TILE,), "float32")
            with T.Scope("V"):
                start = block * BLOCK + core * TILE
                # A copy stops at the tensor's end, but must not begin past it.
                if start < count:
                    T.copy(x1[start], first)
                    T.copy(x2[start], second)
                    if widens:
                        T.tile.cast(wide_first, first, "CAST_NONE", TILE)
                        T.tile.cast(wide_second, second, "CAST_NONE", TILE)
                        T.tile.add(wide_first, wide_first, wide_second)
                        T.tile.cast(first, wide_first, "CAST_RINT", TILE)
                    else:
                        T.tile.add(first, first, second)
                    T.copy(first, y[start])

    return main


def add(x1: torch.Tensor, x2: torch.Tensor) -> torch.Tensor:
    if x1.shape != x2.shape:
        raise ValueError("x2 must have the shape of x1")
    return launch_flat(add_kernel, x1, x2)
