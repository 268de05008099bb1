"""Clears and uses the same workspace in every call."""

import torch

from .. import kernel

workspace = torch.empty(1 << 14)


def run(x):
    halfway = workspace.zero_()[: x.numel()]
    kernel.launch("copy", x, halfway, x.nbytes)
    return kernel.twice(halfway)
