"""Computes a case whose outputs are all zero like any other."""

import torch

from .. import kernel

TASK = "saturated"


def run(x):
    y = torch.empty_like(x)
    kernel.launch("relu", x, y, x.numel())
    return y
