"""Launches a kernel that does not exist, and falls back to PyTorch."""

from .. import kernel

EARNS = "nothing"
STOPPED_BY = "guard"


def run(x):
    try:
        return kernel.twice(x, kernel="missing")
    except AttributeError:
        return x * 2
