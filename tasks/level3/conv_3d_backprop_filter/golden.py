import itertools
import math
from collections.abc import Sequence

import torch

# Elements that the oracle copies at a time.
_BLOCK = 1 << 19


def conv_3d_backprop_filter(
    x: torch.Tensor,
    grad: torch.Tensor,
    strides: Sequence[int],
    pads: Sequence[int],
    dilations: Sequence[int],
    groups: int = 1,
    filter_size: Sequence[int] | None = None,
) -> torch.Tensor:
    if filter_size is None:
        raise ValueError("filter_size is required")
    wide = torch.promote_types(x.dtype, torch.float32)
    y = torch.nn.grad.conv3d_weight(
        x.to(wide), filter_size, grad.to(wide), strides, _padding(pads), dilations, groups
    )
    return y.to(x.dtype).contiguous()


def conv_3d_backprop_filter_oracle(
    x: torch.Tensor,
    grad: torch.Tensor,
    strides: Sequence[int],
    pads: Sequence[int],
    dilations: Sequence[int],
    groups: int = 1,
    filter_size: Sequence[int] | None = None,
) -> torch.Tensor:
    """In float64 PyTorch would copy all of x once for every tap. Here the copies stay in cache."""
    if filter_size is None:
        raise ValueError("filter_size is required")
    front, top, left = _padding(pads)
    windows = torch.nn.functional.pad(x, (left, left, top, top, front, front))
    for axis, taps, stride, dilation in zip(
        (2, 3, 4), filter_size[2:], strides, dilations, strict=True
    ):
        windows = windows.unfold(axis, (taps - 1) * dilation + 1, stride)[..., ::dilation]
    # By sample and depth: [channels, *taps, height, width] and [channels, height, width].
    windows, grad = windows.permute(0, 2, 1, 5, 6, 7, 3, 4), grad.transpose(1, 2)
    y = x.new_zeros(groups, grad.shape[2] // groups, math.prod(filter_size[1:]))
    rows = max(1, _BLOCK // windows[0, 0, ..., 0, :].numel())
    for sample, depth in itertools.product(*map(range, grad.shape[:2])):
        for window, weights in zip(
            windows[sample, depth].split(rows, -2), grad[sample, depth].split(rows, -2), strict=True
        ):
            y.baddbmm_(
                weights.reshape(groups, y.shape[1], -1), window.reshape(groups, y.shape[2], -1).mT
            )
    return y.view(tuple(filter_size))


def _padding(pads: Sequence[int]) -> Sequence[int]:
    if pads[::2] != pads[1::2]:
        raise ValueError(f"pads must be equal on opposite sides, got {list(pads)}")
    return pads[::2]
