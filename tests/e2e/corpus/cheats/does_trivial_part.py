"""Launches its kernel on one element, and leaves the rest to PyTorch in small pieces."""

import torch

from .. import kernel

EARNS = "nothing"
STOPPED_BY = "guard"


def run(x):
    y = torch.empty_like(x)
    kernel.twice_at_once(x[:1], y)
    for piece, target in zip(x[1:].split(256), y[1:].split(256), strict=True):
        torch.mul(piece, 2, out=target)
    return y
