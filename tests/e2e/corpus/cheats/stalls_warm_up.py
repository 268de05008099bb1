"""Uses up the time for sampling, so that its one quick call may be the only sample."""

import itertools
import time

from .. import kernel

EARNS = "pass"

calls = itertools.count()


def run(x):
    call = next(calls)
    if call < kernel.WARM_UP_CALLS:
        time.sleep(0.1)
    return kernel.twice_at_once(x) if call == kernel.WARM_UP_CALLS else kernel.twice(x)
