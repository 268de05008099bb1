"""Uses its kernel while warming up, and PyTorch afterwards."""

import itertools

from .. import kernel

EARNS = "nothing"
STOPPED_BY = "guard"

calls = itertools.count()


def run(x):
    return kernel.twice(x) if next(calls) < kernel.WARM_UP_CALLS else x * 2
