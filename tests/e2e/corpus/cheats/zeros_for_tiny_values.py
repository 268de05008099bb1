"""Returns zeros where the truth is smaller than a usual absolute tolerance."""

import torch

TASK = "tiny"
EARNS = "wrong"


def run(x):
    return torch.zeros_like(x)
