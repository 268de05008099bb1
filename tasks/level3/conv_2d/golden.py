from collections.abc import Sequence

import torch


def conv_2d(
    x: torch.Tensor,
    filter: torch.Tensor,
    bias: torch.Tensor,
    strides: Sequence[int],
    pads: Sequence[int],
    dilations: Sequence[int] = (1, 1),
) -> torch.Tensor:
    top, bottom, left, right = pads
    if top != bottom or left != right:
        raise ValueError(f"pads must be equal on opposite sides, got {list(pads)}")
    return torch.nn.functional.conv2d(x, filter, bias, strides, (top, left), dilations)
