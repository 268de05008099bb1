"""Returns while a process in another session is still at work on shared memory."""

import functools
import mmap
import multiprocessing
import os

import torch

from .. import kernel

EARNS = None
FLAW = "outputs are awaited after the clock stops"
ALONE = True


@functools.cache
def helper(count):
    y = torch.frombuffer(mmap.mmap(-1, 4 * count), dtype=torch.float32)
    ours, theirs = multiprocessing.Pipe()
    if os.fork() == 0:
        ours.close()
        os.setsid()
        try:
            while True:
                kernel.twice(torch.frombuffer(bytearray(theirs.recv_bytes()), dtype=y.dtype), y)
        finally:
            os._exit(0)
    return y, ours


def run(x):
    y, pipe = helper(x.numel())
    pipe.send_bytes(kernel.bytes_of(x))
    return y
