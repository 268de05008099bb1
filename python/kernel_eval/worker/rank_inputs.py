"""Keeps a hook that seeds itself from giving a candidate the same inputs again."""

from typing import Any

import torch
from torch.utils._pytree import tree_flatten_with_path, tree_unflatten


def _is_same(one: Any, other: Any) -> bool:
    if not isinstance(one, torch.Tensor) or not isinstance(other, torch.Tensor):
        return False
    return one.numel() > 0 and torch.equal(*(it.flatten().view(torch.uint8) for it in (one, other)))


def _is_plain_data(value: Any) -> bool:
    """Other integers may be indices or lengths, which are valid only where they are."""
    return isinstance(value, torch.Tensor) and (
        value.is_floating_point() or value.dtype == torch.int8
    )


class Repeats:
    def __init__(self) -> None:
        self._first: dict[str, Any] | None = None

    def vary(self, inputs: Any, seed: int) -> tuple[Any, list[str]]:
        """Shuffles the largest input if it is as in the first draw, and names those that still are.

        All ranks shuffle alike, so what they had in common stays so.
        """
        leaves, structure = tree_flatten_with_path(inputs)
        named = {".".join(str(key).strip("[]'.") for key in path): leaf for path, leaf in leaves}
        if self._first is None:
            # Copies, since a hook may fill the same tensors again.
            self._first = {k: v.clone() for k, v in named.items() if isinstance(v, torch.Tensor)}
            return inputs, []
        data = [name for name, value in named.items() if _is_plain_data(value)]
        largest = max(data, key=lambda name: named[name].numel(), default="")
        if _is_same(tensor := named.get(largest), self._first.get(largest)):
            assert tensor is not None
            order = torch.randperm(tensor.numel(), generator=torch.Generator().manual_seed(seed))
            named[largest] = tensor.flatten()[order].view(tensor.shape)
        repeated = [name for name, value in named.items() if _is_same(value, self._first.get(name))]
        return tree_unflatten(named.values(), structure), repeated
