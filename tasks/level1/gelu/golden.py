import math

import torch


def gelu(x: torch.Tensor, approximate: str = "none") -> torch.Tensor:
    y = torch.nn.functional.gelu(x, approximate=approximate)
    # Below float64, PyTorch may call oneDNN, which gives NaN for +Inf.
    return y if x.dtype == torch.float64 else y.masked_fill_(x.isposinf(), math.inf)
