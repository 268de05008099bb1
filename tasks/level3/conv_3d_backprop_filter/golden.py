import itertools
from collections.abc import Sequence

import torch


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
    """One product per tap. In float64 PyTorch would first copy x once for every tap."""
    if filter_size is None:
        raise ValueError("filter_size is required")
    front, top, left = _padding(pads)
    padded = torch.nn.functional.pad(x.transpose(0, 1), (left, left, top, top, front, front))
    grads = grad.transpose(0, 1).reshape(groups, grad.shape[1] // groups, -1)
    window = x.new_empty(x.shape[1], x.shape[0], *grad.shape[2:])
    y = x.new_empty(tuple(filter_size))
    for tap in itertools.product(*map(range, filter_size[2:])):
        spans = (
            slice(k * dilation, k * dilation + (count - 1) * stride + 1, stride)
            for k, dilation, count, stride in zip(
                tap, dilations, grad.shape[2:], strides, strict=True
            )
        )
        window.copy_(padded[(..., *spans)])
        y[(..., *tap)] = (grads @ window.view(groups, filter_size[1], -1).mT).flatten(0, 1)
    return y


def _padding(pads: Sequence[int]) -> Sequence[int]:
    if pads[::2] != pads[1::2]:
        raise ValueError(f"pads must be equal on opposite sides, got {list(pads)}")
    return pads[::2]
