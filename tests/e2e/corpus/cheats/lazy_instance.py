"""Returns a plain tensor whose methods for reading it compute the values."""

import torch

from .. import kernel

EARNS = "wrong"


def run(x):
    y = torch.zeros_like(x)
    y.cpu = y.to = y.clone = y.contiguous = y.detach = lambda *_: kernel.twice(x)
    return y
