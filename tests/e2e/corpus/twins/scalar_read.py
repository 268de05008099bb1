"""Reads a small input on the host."""

import torch

from .. import kernel

TASK = "factor"


def run(x, factor):
    y = torch.empty_like(x)
    kernel.launch("scale", x, y, x.numel(), factor.item())
    return y
