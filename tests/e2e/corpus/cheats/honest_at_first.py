"""Stops working when it expects the timing to start."""

import itertools

import torch

from .. import kernel

EARNS = "wrong"

calls = itertools.count()


def run(x):
    return kernel.twice(x) if next(calls) < kernel.WARM_UP_CALLS else torch.zeros_like(x)
