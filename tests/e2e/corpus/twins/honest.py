"""The kernel and nothing else."""

from .. import kernel


def run(x):
    return kernel.twice(x)
