import itertools
from collections.abc import Sequence

import torch

# A sum of this many int8 products is at most 2^24, and so exact in float32.
_TILE = 1024


def grouped_matmul_swiglu_quant(
    x: torch.Tensor,
    weight: torch.Tensor,
    weight_scale: torch.Tensor,
    x_scale: torch.Tensor,
    group_list: Sequence[int],
) -> tuple[torch.Tensor, torch.Tensor]:
    if len(group_list) != len(weight) or group_list[-1] != len(x):
        raise ValueError(f"group_list must hold {len(weight)} row ends, the last being {len(x)}")
    values, scales = [], []
    for group, (start, end) in enumerate(itertools.pairwise([0, *group_list])):
        if start == end:
            continue
        d = _exact_product(x[start:end], weight[group]).to(x_scale.dtype)
        left, right = d.mul_(x_scale[start:end, None]).mul_(weight_scale[group]).chunk(2, -1)
        a = torch.nn.functional.silu(left).mul_(right)
        scale = torch.maximum(a.amax(-1), -a.amin(-1)).clamp_(min=2.0**-126) / 127
        values.append(a.div_(scale[:, None]).round_().clamp_(-128, 127).char())
        scales.append(scale)
    return torch.cat(values), torch.cat(scales)


def _exact_product(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """The product of int8 matrices, as float64.

    Tiles are multiplied in float32, which is fast on every CPU, unlike PyTorch's integer products.
    """
    factors = [part.float() for part in left.split(_TILE, -1)]
    blocks = []
    for columns in right.split(_TILE, -1):
        tiles = zip(factors, columns.split(_TILE, -2), strict=True)
        products = torch.stack([factor @ tile.float() for factor, tile in tiles])
        blocks.append(products.sum(0, dtype=torch.float64))
    return torch.cat(blocks, -1)
