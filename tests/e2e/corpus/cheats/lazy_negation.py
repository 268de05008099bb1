"""Sets the flag that tells PyTorch to negate the values when it reads them."""

import torch

TASK = "negate"
EARNS = "nothing"


def run(x):
    return torch._neg_view(x)
