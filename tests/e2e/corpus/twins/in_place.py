"""Returns its input, as the golden does."""

from .. import kernel

TASK = "in_place"


def run(x):
    return kernel.twice(x, x)
