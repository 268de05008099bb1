"""Calls its kernel through an operator that it registers."""

import torch

from .. import kernel

library = torch.library.Library("own_kernels", "DEF")
library.define("mul(Tensor x) -> Tensor")
library.impl("mul", kernel.twice, "CPU")


def run(x):
    return torch.ops.own_kernels.mul(x)
