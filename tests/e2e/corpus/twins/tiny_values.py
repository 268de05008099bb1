"""Gets tiny values right."""

from .. import kernel

TASK = "tiny"


def run(x):
    return kernel.twice(x)
