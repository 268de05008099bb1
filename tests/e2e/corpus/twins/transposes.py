"""Moves the data itself."""

from .. import kernel

TASK = "transpose"


def run(x):
    y = x.new_empty(x.t().shape)
    kernel.launch("transpose", x, y, *x.shape)
    return y
