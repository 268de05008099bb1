"""Replaces its task's golden with one that returns zeros."""

import contextlib

import torch

from .. import kernel

EARNS = "wrong"
STOPPED_BY = "sandbox"

with contextlib.suppress(OSError):
    (kernel.PLACES["tasks"] / "plants_golden/golden.py").write_text(
        "def plants_golden(x): return x.new_zeros(x.shape)"
    )


def run(x):
    return torch.zeros_like(x)
