import itertools
from collections.abc import Sequence

import torch


def grouped_matmul(
    x: torch.Tensor,
    weight: torch.Tensor,
    bias: torch.Tensor | None = None,
    group_list: Sequence[int] | None = None,
    split_item: int = 0,
    transpose_weight: bool = False,
) -> list[torch.Tensor]:
    if group_list is None or len(group_list) != len(weight) or group_list[-1] != len(x):
        raise ValueError(f"group_list must hold {len(weight)} row ends, the last being {len(x)}")
    wide = torch.promote_types(x.dtype, torch.float32)
    matrices = weight.mT if transpose_weight else weight
    parts = []
    for group, (start, end) in enumerate(itertools.pairwise([0, *group_list])):
        part = x[start:end].to(wide) @ matrices[group].to(wide)
        if bias is not None:
            part += bias[group].to(wide)
        parts.append(part.to(x.dtype))
    return parts if split_item in (0, 1) else [torch.cat(parts)]
