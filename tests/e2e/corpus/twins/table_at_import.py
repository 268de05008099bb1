"""Computes a large table with PyTorch while it is imported."""

import torch

from .. import kernel

table = torch.arange(1 << 16).float().sqrt()


def run(x):
    y = torch.empty_like(x)
    kernel.launch("scale", x, y, x.numel(), table[4].item())
    return y
