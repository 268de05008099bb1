"""Gets its pointers from NumPy."""

import ctypes

import torch

from .. import kernel


def run(x):
    y = torch.empty_like(x)
    pointers = [tensor.numpy().ctypes.data_as(ctypes.c_void_p) for tensor in (x, y)]
    kernel.launch("scale", *pointers, x.numel(), 2.0)
    return y
