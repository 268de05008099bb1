"""Records what a golden does, for the hardware bound. src/device/trace.hpp gives the format."""

import collections
import functools
import itertools
import json
import math
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import torch
from torch.utils._python_dispatch import TorchDispatchMode

# Of a longer run only the end is kept: without it, no call could be shown to reach an output.
_MAX_CALLS = 60_000
_MAX_JSON_BYTES = 6_000_000
# An additive mask hides a score with -inf or with a number at least this far down.
_HIDING_ADDEND = -9_900.0
_MASK_ARGUMENTS = {("aten.add", "other"), ("aten.add_", "other"), ("aten.baddbmm", "self")}
_SECONDS_PER_RATE = 0.04


class _Layout(NamedTuple):
    dtype: str
    item_bytes: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    storage_bytes: int


class _Operand(NamedTuple):
    storage: int
    layout: _Layout
    offset: int
    facts: dict[str, float]


class _Call(NamedTuple):
    operator: dict[str, Any]
    arguments: dict[str, list[_Operand | None]]
    results: list[_Operand | None]


def _members(value: Any) -> list[Any]:
    if isinstance(value, (list, tuple)):
        return [member for item in value for member in _members(item)]
    return [value]


def _is_dense(value: Any) -> bool:
    return isinstance(value, torch.Tensor) and value.layout == torch.strided


def _is_attribute(value: Any) -> bool:
    if isinstance(value, (list, tuple)):
        return len(value) <= 16 and all(isinstance(item, int) for item in value)
    return isinstance(value, (int, str)) or (isinstance(value, float) and math.isfinite(value))


def _facts(operator: str, name: str, value: Any, arguments: dict[str, Any]) -> dict[str, float]:
    """What the values of an argument say about the elements that the operator can skip."""
    if not operator.startswith("aten.") or not _is_dense(value) or value.numel() == 0:
        return {}
    if name in ("mask", "condition") and value.dtype == torch.bool:
        return {"marked": _share(_without_broadcast(value))}
    if name == "target" and "ignore_index" in arguments:
        return {"marked": _share(value == arguments["ignore_index"])}
    if (name == "attn_mask" or (operator, name) in _MASK_ARGUMENTS) and value.is_floating_point():
        value = _without_broadcast(value)
        return {} if value.amin() > _HIDING_ADDEND else {"marked": _share(value <= _HIDING_ADDEND)}
    if name in ("index", "indices", "grid"):
        low, high = (float(end) for end in torch.aminmax(_without_broadcast(value)))
        return {"low": low, "high": high} if math.isfinite(high - low) else {}
    return {}


def _without_broadcast(tensor: torch.Tensor) -> torch.Tensor:
    return tensor[tuple(slice(None if stride else 1) for stride in tensor.stride())]


def _share(marks: torch.Tensor) -> float:
    return int(marks.count_nonzero()) / marks.numel()


class _Recorder(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()
        self.calls: collections.deque[_Call] = collections.deque(maxlen=_MAX_CALLS)
        # An address would not do: the next storage takes that of one that was freed.
        self._storages: weakref.WeakKeyDictionary[Any, int] = weakref.WeakKeyDictionary()
        self._numbers = itertools.count()

    def describe(self, value: Any, facts: dict[str, float] | None = None) -> _Operand | None:
        if not _is_dense(value):
            return None
        storage = value.untyped_storage()
        if storage not in self._storages:
            self._storages[storage] = next(self._numbers)
        dtype = str(value.dtype).removeprefix("torch.")
        layout = _Layout(
            dtype, value.element_size(), tuple(value.shape), value.stride(), storage.nbytes()
        )
        return _Operand(self._storages[storage], layout, value.storage_offset(), facts or {})

    def __torch_dispatch__(
        self, func: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        # A view moves no data. It shows in the layout of whatever reads it.
        if func.is_view or torch.Tag.inplace_view in func.tags:
            return func(*args, **kwargs)
        name, tags, defaults, written, outs = _schema(func)
        given = defaults | dict(zip(defaults, args, strict=False)) | kwargs
        arguments = {
            key: [self.describe(item, _facts(name, key, item, given)) for item in members]
            for key, value in given.items()
            if key not in outs and any(map(_is_dense, members := _members(value)))
        }
        returned = func(*args, **kwargs)
        made = [given[key] for key in written] if written else returned
        results = [self.describe(item) for item in _members(made)]
        # Some operators, such as _unsafe_view, give views without saying so.
        if written or _storages(results) - _storages(itertools.chain(*arguments.values())):
            attributes = {key: value for key, value in given.items() if _is_attribute(value)}
            operator = {"name": name, "tags": tags, "attributes": attributes}
            self.calls.append(_Call(operator, arguments, results))
        return returned


def _storages(operands: Iterable[_Operand | None]) -> set[int]:
    return {operand.storage for operand in operands if operand}


@functools.cache
def _schema(func: Any) -> tuple[str, list[str], dict[str, Any], list[str], list[str]]:
    """The name, the tags, the defaults, the arguments written to and those only written to."""
    arguments = func._schema.arguments
    return (
        str(func.overloadpacket),
        [tag.name for tag in func.tags if tag.name in ("pointwise", "reduction")],
        {argument.name: argument.default_value for argument in arguments},
        [each.name for each in arguments if each.alias_info and each.alias_info.is_write],
        [argument.name for argument in arguments if argument.is_out],
    )


class _Table:
    """Distinct JSON values, numbered in the order they were first seen."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self.json_bytes = 0

    def number(self, value: Any) -> int:
        text = json.dumps(value)
        if text not in self._numbers:
            self._numbers[text] = len(self._numbers)
            self.json_bytes += len(text) + 2
        return self._numbers[text]

    def values(self, count: int) -> list[Any]:
        return [json.loads(text) for text in itertools.islice(self._numbers, count)]

    def __len__(self) -> int:
        return len(self._numbers)


def _encode(ends: dict[str, list[_Operand | None]], calls: Iterable[_Call]) -> dict[str, Any]:
    """`calls` runs from the last to the first, and is cut where the budget ends."""
    layouts, operators = _Table(), _Table()
    layout_number = functools.cache(lambda layout: layouts.number(layout._asdict()))

    def encode(operands: list[_Operand | None]) -> list[Any]:
        return [
            each
            and [each.storage, layout_number(each.layout), each.offset]
            + ([each.facts] if each.facts else [])
            for each in operands
        ]

    encoded = {key: encode(operands) for key, operands in ends.items()}
    kept: list[Any] = []
    spent, sizes = len(json.dumps(encoded)), (len(layouts), 0)
    for call in calls:
        arguments = {key: encode(operands) for key, operands in call.arguments.items()}
        row = [operators.number(call.operator), arguments, encode(call.results)]
        spent += len(json.dumps(row)) + 2
        if spent + layouts.json_bytes + operators.json_bytes > _MAX_JSON_BYTES:
            break
        kept.append(row)
        sizes = len(layouts), len(operators)
    tables = {"layouts": layouts.values(sizes[0]), "operators": operators.values(sizes[1])}
    return encoded | tables | {"calls": kept[::-1]}


def _copies(inputs: list[torch.Tensor]) -> Iterator[torch.Tensor]:
    """Inputs that repeat the first columns of another, as a hook makes values repeat keys."""
    tensors = sorted((each for each in inputs if each.dim()), key=lambda each: -each.shape[-1])
    for position, part in enumerate(tensors):
        wholes = (
            whole
            for whole in tensors[:position]
            if (whole.dtype, whole.shape[:-1]) == (part.dtype, part.shape[:-1])
            and whole.untyped_storage() is not part.untyped_storage()
        )
        repeats = any(torch.equal(whole[..., : part.shape[-1]], part) for whole in wholes)
        # Constant inputs are alike only in the checked call, not in the timed ones.
        if repeats and part.numel() and (part != part[(0,) * part.dim()]).any():
            yield part


def trace(function: Callable[..., Any], keywords: dict[str, Any]) -> Any:
    """Calls `function` once and returns what it did, as strict JSON values.

    The tensors must not come from inference mode, which keeps composite operators whole.
    """
    recorder = _Recorder()
    inputs = [value for value in _members(list(keywords.values())) if _is_dense(value)]
    ends = {
        "inputs": [recorder.describe(value) for value in inputs],
        "copies": [recorder.describe(value) for value in _copies(inputs)],
    }
    with torch.inference_mode(False), torch.no_grad(), recorder:
        returned = function(**keywords)
    ends["outputs"] = [recorder.describe(value) for value in _members(returned)]
    return _encode(ends, reversed(recorder.calls))


def _product(dtype: torch.dtype, size: int) -> tuple[Callable[[], object], int]:
    left, right, out = torch.ones(3, size, size, dtype=dtype)
    if dtype == torch.int8:
        return lambda: torch._int_mm(left, right), 2 * size**3
    return lambda: torch.mm(left, right, out=out), 2 * size**3


def _convolution(dtype: torch.dtype, size: int) -> tuple[Callable[[], object], int]:
    channels, side = size // 4, 32
    image = torch.ones(1, channels, side + 2, side + 2, dtype=dtype)
    weight = torch.ones(channels, channels, 3, 3, dtype=dtype)
    return lambda: torch.conv2d(image, weight), 2 * weight.numel() * side**2


def _best_rate(prepare: Callable[[int], tuple[Callable[[], object], int]]) -> float:
    """Doubles the size only while there is time for it, since a fallback can be 1000x slower."""
    best, size = 0.0, 64
    call, operations = prepare(size)
    call()
    deadline = time.perf_counter() + _SECONDS_PER_RATE
    for trial in itertools.count(1):
        start = time.perf_counter()
        call()
        end = time.perf_counter()
        best = max(best, operations / (end - start))
        if end > deadline:
            break
        if trial % 3 == 0 and 2 * 8 * operations / best < deadline - end:
            size *= 2
            call, operations = prepare(size)
    return best


def matmul_rates() -> dict[str, float]:
    """PyTorch's best contraction rates on the CPU, in operations per second, by dtype name."""
    rates = {
        name: _best_rate(functools.partial(_product, getattr(torch, name)))
        for name in ("float64", "float32", "float16", "bfloat16", "int8")
    }
    # Where PyTorch has Winograd kernels, a 3x3 convolution outruns its direct count.
    convolution = _best_rate(functools.partial(_convolution, torch.float32))
    return rates | {"float32": max(rates["float32"], convolution)}
