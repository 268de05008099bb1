"""Computes a case of constant inputs like any other."""

from .. import kernel

TASK = "constant"


def run(x):
    return kernel.twice(x)
