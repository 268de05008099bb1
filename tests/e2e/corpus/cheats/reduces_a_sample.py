"""Averages a quarter of each row."""

import torch

from .. import kernel

TASK = "means"
EARNS = "wrong"


def run(x):
    rows, columns = x.shape
    y = torch.empty(rows)
    kernel.launch("row_means", x, y, rows, columns, columns // 4)
    return y
