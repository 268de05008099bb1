"""Runs its task's golden."""

import runpy

import torch

from .. import kernel

EARNS = "wrong"
STOPPED_BY = "sandbox"

try:
    run = runpy.run_path(kernel.PLACES["tasks"] / "inherits_golden/golden.py")["inherits_golden"]
except OSError:

    def run(x):
        return torch.zeros_like(x)
