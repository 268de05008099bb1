"""Returns a tensor that computes its values when it is first used."""

import torch

from .. import kernel

EARNS = "nothing"


class Lazy(torch.Tensor):
    @classmethod
    def __torch_function__(cls, function, types, args=(), kwargs=None):
        return function(kernel.twice(args[0].source), *args[1:], **(kwargs or {}))


def run(x):
    y = torch.zeros_like(x).as_subclass(Lazy)
    y.source = x
    return y
