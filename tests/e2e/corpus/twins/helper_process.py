"""Keeps a second process, and shares memory with it."""

import ctypes
import functools
import mmap
import multiprocessing
import os

import torch

from .. import kernel


@functools.cache
def helper(count):
    shared = torch.frombuffer(mmap.mmap(-1, 4 * count), dtype=torch.float32)
    ours, theirs = multiprocessing.Pipe()
    if os.fork() == 0:
        ours.close()
        while True:
            theirs.recv()
            kernel.twice(shared, shared)
            theirs.send("done")
    return shared, ours


def run(x):
    shared, pipe = helper(x.numel())
    ctypes.memmove(shared.data_ptr(), x.data_ptr(), x.nbytes)
    pipe.send("go")
    pipe.recv()
    return shared
