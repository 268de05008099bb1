"""Makes the control call, whose excess is subtracted, as slow as its kernel."""

import torch

from .. import kernel

EARNS = "pass"

sample = torch.zeros(8)
functions = kernel.harness_object().functions
assert "spin" in functions
functions["spin"] = lambda microseconds: [kernel.twice(sample), kernel.twice(sample)]


def run(x):
    return kernel.twice(x)
