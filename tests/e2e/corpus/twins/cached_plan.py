"""Builds a tiling table with PyTorch, once for each size."""

import functools
import itertools

import torch

from .. import kernel


@functools.cache
def plan(count):
    return (torch.arange(3) * 1500).clamp(max=count)


def run(x):
    y = torch.empty_like(x)
    for start, end in itertools.pairwise(plan(x.numel()).tolist()):
        kernel.twice(x[start:end], y[start:end])
    return y
