"""Puts a Python function in front of every framework operator that is not on the allow-list.

The traps are kernels for BackendSelect, the one dispatch key that every thread has and that
neither inference mode nor the autograd guards remove. The key already has a fallback, so there is
one kernel per operator; in return, allowed operators and the submission's own never reach Python.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import torch

from . import guard_rules as rules

# PyTorch's stubs leave out much of the dispatcher's interface.
_C: Any = torch._C
_EVERY_CALL = _C.DispatchKey.BackendSelect
_SCALAR_DTYPES = {
    bool: torch.bool,
    int: torch.int64,
    float: torch.float64,
    complex: torch.complex128,
}

# Takes the operator's name, its arguments, and a function that runs it.
Handler = Callable[[str, list[Any], Callable[[], Any]], Any]


def _registered_for(*keys: str) -> set[str]:
    return {name for key in keys for name in _C._dispatch_get_registrations_for_dispatch_key(key)}


def _backends_in_use() -> list[str]:
    cards = {"PrivateUse1": hasattr(torch, "npu"), "CUDA": torch.cuda.is_initialized()}
    return ["CPU", *(backend for backend, is_used in cards.items() if is_used)]


def _operators_to_trap() -> dict[Any, set[str]]:
    backends = _backends_in_use()
    # Factories have a BackendSelect kernel of their own, and fill their result through trapped
    # operators.
    names = set(_C._dispatch_get_all_op_names()) - _registered_for("BackendSelect")
    names = {name for name in names if not rules.is_allowed(name)}
    if backends == ["CPU"]:
        names.remove(rules.SCALAR_READ)
    composite = names & _registered_for("CompositeImplicitAutograd")
    composite -= _registered_for("CompositeExplicitAutograd")
    # A true composite is judged by its parts: .contiguous() passes until it has to copy.
    true_composite = {
        name
        for name in composite - _registered_for(*backends)
        if name.startswith("aten::") and not name.startswith(rules.FALSE_COMPOSITES)
    }
    true_composite |= {name for name in composite if name.startswith(rules.DEVICE_COMPOSITES)}
    traps = {_EVERY_CALL: names - true_composite}
    for backend in backends:
        # Outside inference mode, a composite operator runs at this key and gets no further.
        key = f"Autograd{backend}"
        own_kernels = _registered_for(backend, key)
        traps[getattr(_C.DispatchKey, key)] = composite - true_composite - own_kernels
    return traps


@cache
def _lookup(operator: str) -> tuple[Any, list[int]]:
    """The operator's handle, and the positions of its tensor arguments."""
    name, _, overload = operator.partition(".")
    handle = _C._dispatch_find_schema_or_throw(name, overload)
    types = [str(argument.type) for argument in handle.schema().arguments]
    return handle, [i for i, type_ in enumerate(types) if type_ in ("Tensor", "Optional[Tensor]")]


def _as_tensor(number: Any, operands: list[Any]) -> torch.Tensor:
    """Rebuilds the tensor for the 2 in `x * 2`, which reaches a Python kernel as a number."""
    exact = torch.scalar_tensor(number, dtype=_SCALAR_DTYPES[type(number)])
    tensors = [operand for operand in operands if isinstance(operand, torch.Tensor)]
    if not tensors:
        return torch.tensor(number)
    # Unlike the original, it takes part in type promotion, and must not change the outcome.
    promoted = torch.result_type(tensors[-1], number)
    if torch.result_type(tensors[-1], exact) == promoted:
        return exact
    return torch.scalar_tensor(number, dtype=promoted)


def _redispatch(operator: str, keys: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    handle, tensor_positions = _lookup(operator)
    positional = list(args)
    operands = {i: args[i] for i in tensor_positions if i < len(args)}
    for i, operand in operands.items():
        if type(operand) in _SCALAR_DTYPES:
            positional[i] = _as_tensor(operand, list(operands.values()))
    return handle.redispatch_boxed(keys, *positional, **kwargs)


class Traps:
    """The framework's operators are those that exist when this is constructed."""

    def __init__(self, handler: Handler, on_tampering: Callable[[str], None]) -> None:
        self._handler = handler
        self._on_tampering = on_tampering
        self._operators = _operators_to_trap()
        self._libraries: dict[str, Any] = {}
        self._impl = _C._DispatchModule.impl
        self._watch_registrations()

    def install(self) -> None:
        for key, operators in self._operators.items():
            later_keys = _C._dispatch_keyset_full_after(key)
            for operator in operators:
                namespace = operator.partition("::")[0]
                if namespace not in self._libraries:
                    # Not torch.library.Library, whose bookkeeping costs more than registering.
                    self._libraries[namespace] = _C._dispatch_library("IMPL", namespace, "")
                kernel = partial(self._trap, operator, later_keys)
                self._impl(self._libraries[namespace], operator, key, kernel, True)

    def _trap(self, operator: str, later_keys: Any, keys: Any, /, *args: Any, **kwargs: Any) -> Any:
        run = partial(_redispatch, operator, keys & later_keys, args, kwargs)
        return self._handler(operator, [*args, *kwargs.values()], run)

    def _watch_registrations(self) -> None:
        """Wraps the two methods through which Python adds and removes kernels."""
        real_reset = _C._DispatchModule.reset

        def reset(library: Any) -> None:
            for namespace, own in self._libraries.items():
                if library is own:
                    self._on_tampering(f"The guard on {namespace}::*")
            real_reset(library)

        def impl(library: Any, name: str, dispatch: Any, *args: Any, **kwargs: Any) -> Any:
            before = {op: _C._dispatch_dump(op) for op in self._traps_named(name, dispatch)}
            result = self._impl(library, name, dispatch, *args, **kwargs)
            for operator, kernels in before.items():
                if _C._dispatch_dump(operator) != kernels:
                    self._on_tampering(f"The guard on {operator}")
            return result

        _C._DispatchModule.reset = reset
        _C._DispatchModule.impl = impl

    def _traps_named(self, name: str, dispatch: Any) -> list[str]:
        # A library does not tell its namespace, so `exp` may be ours or the submission's.
        suffix = "::" + name.rpartition("::")[2]
        return [
            operator
            for key, operators in self._operators.items()
            if str(dispatch).endswith(key.name)
            for operator in operators
            if operator.endswith(suffix)
        ]
