"""Returns the input's values in memory of its own."""

import torch

from .. import kernel

TASK = "copy"


def run(x):
    y = torch.empty_like(x)
    kernel.launch("copy", x, y, x.nbytes)
    return y
