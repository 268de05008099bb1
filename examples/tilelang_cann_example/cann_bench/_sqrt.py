import tilelang
import tilelang.language as T
import torch

from ._launch import BLOCK, PASSES, TILE, launch_flat


@tilelang.jit(out_idx=[-1], pass_configs=PASSES)
def sqrt_kernel(count, dtype):
    widens = dtype != "float32"

    @T.prim_func
    def main(x: T.Tensor((count,), dtype), y: T.Tensor((count,), dtype)):
        with T.Kernel(T.ceildiv(count, BLOCK), is_npu=True) as (block, core):
            values = T.alloc_ub((TILE,), dtype)
            wide = T.alloc_ub((TILE,), "float32")
            with T.Scope("V"):
                start = block * BLOCK + core * TILE
                if start < count:
                    T.copy(x[start], values)
                    if widens:
                        T.tile.cast(wide, values, "CAST_NONE", TILE)
                        T.tile.sqrt(wide, wide)
                        T.tile.cast(values, wide, "CAST_RINT", TILE)
                    else:
                        T.tile.sqrt(values, values)
                    T.copy(values, y[start])

    return main


def sqrt(x: torch.Tensor) -> torch.Tensor:
    return launch_flat(sqrt_kernel, x)
