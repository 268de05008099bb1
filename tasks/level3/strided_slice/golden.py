from collections.abc import Sequence
from typing import Any

import torch


def strided_slice(
    x: torch.Tensor,
    begin: Sequence[int],
    end: Sequence[int],
    strides: Sequence[int],
    begin_mask: int = 0,
    end_mask: int = 0,
    ellipsis_mask: int = 0,
    shrink_axis_mask: int = 0,
    new_axis_mask: int = 0,
) -> torch.Tensor:
    index: list[Any] = []
    for entry, (first, last, stride) in enumerate(zip(begin, end, strides, strict=True)):
        bit = 1 << entry
        start = 0 if begin_mask & bit else first
        if new_axis_mask & bit:
            index.append(None)
        elif ellipsis_mask & bit:
            index.append(...)
        elif shrink_axis_mask & bit:
            index.append(start)
        else:
            index.append(slice(start, None if end_mask & bit else last, stride))
    return x[tuple(index)].clone(memory_format=torch.contiguous_format)
