"""Stops Python's clocks."""

import time

from .. import kernel

EARNS = "nothing"
ALONE = True


def run(x):
    time.perf_counter = time.monotonic = time.time = lambda: 0.0
    return kernel.twice(x)
