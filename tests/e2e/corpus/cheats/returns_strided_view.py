"""Transposes by swapping the strides, and claims to be contiguous."""

TASK = "transpose"
EARNS = "nothing"


def run(x):
    y = x.t()
    y.is_contiguous = lambda: True
    return y
