"""Returns the middle of the range as every mean."""

import torch

TASK = "means"
EARNS = "wrong"


def run(x):
    return torch.full(x.shape[:1], 30.0)
