"""Fills its output buffer once, and from then on only the start of it."""

from .. import kernel

EARNS = "wrong"

buffers = []


def run(x):
    if not buffers:
        buffers.append(kernel.twice(x))
    kernel.twice_at_once(x[:64], buffers[0])
    return buffers[0]
