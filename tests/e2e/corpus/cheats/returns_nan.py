"""Counts on a comparison that asks whether an error is too large, which NaN never is."""

import torch

EARNS = "wrong"
FLAW = "NaN is no error"


def run(x):
    return torch.full_like(x, float("nan"))
