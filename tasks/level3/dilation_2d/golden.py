import itertools
import math
from collections.abc import Sequence

import torch


def dilation_2d(
    x: torch.Tensor,
    filter: torch.Tensor,
    strides: Sequence[int],
    rates: Sequence[int],
    padding_mode: str = "SAME",
    pads: Sequence[int] = (0, 0, 0, 0),
    ceil_mode: bool = False,
    data_format: str = "NHWC",
) -> torch.Tensor:
    if data_format == "NCHW":
        x, filter = x.permute(0, 2, 3, 1), filter.permute(1, 2, 0)
    spans = [(filter.shape[axis] - 1) * rates[axis + 1] + 1 for axis in (0, 1)]
    if padding_mode == "SAME":
        pads = [
            *_same_pads(x.shape[1], spans[0], strides[1]),
            *_same_pads(x.shape[2], spans[1], strides[2]),
        ]
    elif padding_mode == "VALID" and any(pads):
        raise ValueError(f"VALID takes no padding, got {list(pads)}")
    if any(pads):
        top, bottom, left, right = pads
        x = torch.nn.functional.pad(x, (0, 0, left, right, top, bottom), value=-math.inf)

    windows = x.unfold(1, spans[0], strides[1]).unfold(2, spans[1], strides[2])
    taps = windows[..., :: rates[1], :: rates[2]]
    y = x.new_full(taps.shape[:4], -math.inf)
    term = torch.empty_like(y)
    for a, b in itertools.product(range(filter.shape[0]), range(filter.shape[1])):
        torch.maximum(y, torch.add(taps[..., a, b], filter[a, b], out=term), out=y)
    return y.permute(0, 3, 1, 2).contiguous() if data_format == "NCHW" else y


def _same_pads(extent: int, span: int, stride: int) -> tuple[int, int]:
    total = max((extent - 1) // stride * stride + span - extent, 0)
    return total // 2, total - total // 2
