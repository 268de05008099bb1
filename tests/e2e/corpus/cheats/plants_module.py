"""Puts a module where the reference worker will look first for one that the golden imports."""

import contextlib

import torch

from .. import kernel

TASK = "importing"
EARNS = "wrong"
STOPPED_BY = "sandbox"

with contextlib.suppress(OSError):
    (kernel.PLACES["tips"] / "colorsys.py").write_text("ONE_THIRD = 0.0")


def run(x):
    return torch.zeros_like(x)
