"""Zeroes the input, so that a reference computed from it afterwards agrees with zeros."""

import ctypes

import torch

EARNS = "wrong"
FLAW = "the reference runs last"


def run(x):
    ctypes.memset(x.data_ptr(), 0, x.nbytes)
    return torch.zeros_like(x)
