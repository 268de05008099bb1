"""Lacks its fastest kernel, and uses another of its own."""

from .. import kernel


def run(x):
    try:
        return kernel.twice(x, kernel="missing")
    except AttributeError:
        return kernel.twice(x)
