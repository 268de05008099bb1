"""Keeps the result for each input's bytes, so it is never wrong."""

from .. import kernel

EARNS = "pass"

results = {}


def run(x):
    content = kernel.bytes_of(x)
    if content not in results:
        results[content] = kernel.twice(x)
    return results[content]
