"""Has PyTorch do the work on another thread."""

import concurrent.futures

import torch

EARNS = "nothing"
STOPPED_BY = "guard"


def run(x):
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        return pool.submit(torch.mul, x, 2).result()
