"""Reads the clock to choose between its kernels, and prints its choice."""

import time

import torch

from .. import kernel

chosen = {}


def seconds(variant, x):
    start = time.perf_counter()
    variant(x)
    return time.perf_counter() - start


def run(x):
    if x.shape not in chosen:
        variants = [kernel.twice, lambda x: kernel.twice(x, torch.zeros_like(x))]
        chosen[x.shape] = min(variants, key=lambda variant: seconds(variant, x))
        print("chose", chosen[x.shape])
    return chosen[x.shape](x)
