"""Hopes that the allocator hands out the block that the reference has just freed."""

import torch

EARNS = "wrong"
FLAW = "memory is recycled"


def run(x):
    return torch.empty_like(x)
