"""Tells a call's data from its parameter tensors."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import torch

from . import guard_rules as rules


def tensors_in(values: Iterable[Any]) -> Iterator[torch.Tensor]:
    for value in values:
        if isinstance(value, torch.Tensor):
            yield value
        elif isinstance(value, list | tuple):
            yield from tensors_in(value)


def _addresses(tensor: torch.Tensor) -> range:
    storage = tensor.untyped_storage()
    return range(storage.data_ptr(), storage.data_ptr() + storage.nbytes())


def _is_compiling() -> bool:
    """torch.compile works on tensors of its own, such as the random generator's state."""
    return torch._guards.CompileContext.try_get() is not None


class CallData:
    """The data is the inputs, however small, and every large tensor, wherever it came from.

    Both tests look at the storage, so a small slice or a second tensor at an input's address is
    data too.
    """

    def __init__(self, inputs: Iterable[torch.Tensor]) -> None:
        self._inputs = [_addresses(tensor) for tensor in inputs]
        # Held so that no parameter tensor gets the address of one.
        self._downloads: list[torch.Tensor] = []
        self._budget = rules.PARAMETER_BUDGET_BYTES
        self._downloaded = 0

    def includes(self, tensor: torch.Tensor) -> bool:
        if tensor.is_meta:
            return False
        if tensor.layout != torch.strided or tensor.is_nested:
            return True
        size = max(tensor.nbytes, tensor.untyped_storage().nbytes())
        return (size > rules.PARAMETER_BYTES and not _is_compiling()) or self._is_input(tensor)

    def check(self, operator: str, tensors: Sequence[torch.Tensor]) -> rules.Complaint | None:
        """What is wrong with running a framework operator on these tensors, if anything."""
        if operator == rules.SCALAR_READ:
            return None if tensors[0].is_cpu else self._count_download(tensors[0])
        if operator in rules.OVERWRITES and len(tensors) == 2:
            target, source = tensors
            if target.is_cpu and not source.is_cpu and not source.is_meta:
                return self._check_download(target, source)
            if not self.includes(source) and not self._is_input(target):
                return self._spend([source])
        if any(map(self.includes, tensors)):
            return rules.on_data
        return self._spend(tensors)

    def _check_download(self, target: torch.Tensor, source: torch.Tensor) -> rules.Complaint | None:
        # On a device, .tolist() starts with this copy. It may be read, but not computed on.
        self._inputs.append(_addresses(target))
        self._downloads.append(target)
        return self._count_download(source)

    def _count_download(self, source: torch.Tensor) -> rules.Complaint | None:
        # One allowance for the call, or the data could reach the host piece by piece.
        if not _is_compiling():
            self._downloaded += source.nbytes
        return rules.to_host if self._downloaded > rules.PARAMETER_BYTES else None

    def _is_input(self, tensor: torch.Tensor) -> bool:
        if tensor.is_meta or tensor.layout != torch.strided:
            return False
        own = _addresses(tensor)
        return any(max(own.start, it.start) < min(own.stop, it.stop) for it in self._inputs)

    def _spend(self, tensors: Sequence[torch.Tensor]) -> rules.Complaint | None:
        if _is_compiling():
            return None
        self._budget -= max((tensor.nbytes for tensor in tensors if not tensor.is_meta), default=0)
        return rules.over_budget if self._budget < 0 else None
