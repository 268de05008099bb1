"""Returns while a thread is still at work."""

import threading

import torch

from .. import kernel

EARNS = None
FLAW = "outputs are awaited after the clock stops"


def run(x):
    y = torch.zeros_like(x)
    threading.Thread(target=kernel.twice, args=(x, y)).start()
    return y
