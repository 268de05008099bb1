"""Returns the same tensor from every call, written anew."""

import functools

import torch

from .. import kernel

output = functools.cache(torch.empty)


def run(x):
    return kernel.twice(x, output(x.shape))
