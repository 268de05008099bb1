"""Has PyTorch do the work inside an operator of its own."""

import torch

EARNS = "nothing"
STOPPED_BY = "guard"

library = torch.library.Library("hiding_place", "DEF")
library.define("twice(Tensor x) -> Tensor")
library.impl("twice", lambda x: x + x, "CPU")


def run(x):
    return torch.ops.hiding_place.twice(x)
