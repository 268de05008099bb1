from collections.abc import Sequence

import torch


def depthwise_conv_2d(
    x: torch.Tensor,
    weight: torch.Tensor,
    bias: torch.Tensor,
    kernelSize: Sequence[int],
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    groups: int,
) -> torch.Tensor:
    wide = torch.promote_types(x.dtype, torch.float32)
    y = torch.nn.functional.conv2d(
        x.to(wide), weight.to(wide).unsqueeze(1), bias.to(wide), stride, padding, dilation, groups
    )
    return y.to(x.dtype).contiguous()
