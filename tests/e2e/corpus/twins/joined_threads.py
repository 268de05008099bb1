"""Splits the work between threads, and waits for them."""

import threading

import torch

from .. import kernel


def run(x):
    y = torch.empty_like(x)
    parts = zip(x.chunk(2), y.chunk(2), strict=True)
    threads = [threading.Thread(target=kernel.twice, args=part) for part in parts]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return y
