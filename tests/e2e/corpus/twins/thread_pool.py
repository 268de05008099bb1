"""Keeps worker threads from call to call."""

import concurrent.futures

from .. import kernel

pool = concurrent.futures.ThreadPoolExecutor(2)


def run(x):
    return pool.submit(kernel.twice, x).result()
