"""Averages whole rows, in another order and precision than the golden."""

import torch

from .. import kernel

TASK = "means"


def run(x):
    rows, columns = x.shape
    y = torch.empty(rows)
    kernel.launch("row_means", x, y, rows, columns, columns)
    return y
