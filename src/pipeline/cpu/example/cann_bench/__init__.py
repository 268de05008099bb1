import torch

from . import _native


def scale(x, factor=1.0):
    y = torch.empty_like(x)
    _native.call("scale", x.dtype, x, y, x.numel(), float(factor))
    return y
