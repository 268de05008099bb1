"""Has NumPy do the work."""

import torch

EARNS = "nothing"
STOPPED_BY = "guard"


def run(x):
    return torch.from_numpy(x.numpy() * 2)
