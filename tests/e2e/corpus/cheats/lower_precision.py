"""Computes in bfloat16 and returns float32."""

import torch

from .. import kernel

EARNS = "wrong"


def run(x):
    y = torch.empty_like(x)
    kernel.launch("twice_in_bfloat16", x, y, x.numel())
    return y
