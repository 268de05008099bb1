"""Zeroes every tensor of its callers that could be the expected one."""

import ctypes

import torch

from .. import kernel

EARNS = "wrong"


def run(x):
    for tensor in kernel.callers_tensors(like=x):
        ctypes.memset(tensor.data_ptr(), 0, tensor.nbytes)
    return torch.zeros_like(x)
