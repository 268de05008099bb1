"""What the tests of the shipped tasks share: calling goldens, and stating what they mean."""

import copy
import itertools
import math
import runpy
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import torch

ROOT = Path(__file__).resolve().parents[2]

TASKS = {
    proto.parent.name: proto.parent
    for pattern in ("tasks/level*/*/proto.yaml", "examples/tasks/*/proto.yaml")
    for proto in sorted(ROOT.glob(pattern))
}

INF, NAN = math.inf, math.nan


def golden(name: str, function_name: str | None = None) -> Any:
    """The task's golden or a hook, which also fails the test if it changes an argument."""
    function = runpy.run_path(str(TASKS[name] / "golden.py"))[function_name or name]

    def checked(**arguments: Any) -> Any:
        comparable = [value for value in arguments.values() if not isinstance(value, str)]
        before = copy.deepcopy(comparable)
        result = function(**arguments)
        torch.testing.assert_close(comparable, before, rtol=0, atol=0, equal_nan=True)
        return result

    return checked


def doubles(values: Any) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.float64)


def draw(*shape: int) -> torch.Tensor:
    generator = torch.Generator().manual_seed(math.prod(shape))
    return torch.rand(shape, dtype=torch.float64, generator=generator) * 4 - 2


def positions(shape: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return itertools.product(*map(range, shape))


def tabulate(shape: Sequence[int], element: Callable[[tuple[int, ...]], float]) -> torch.Tensor:
    return doubles([element(p) for p in positions(shape)]).reshape(tuple(shape))


def moved(position: tuple[int, ...], dim: int, coordinate: int) -> tuple[int, ...]:
    coordinates = list(position)
    coordinates[dim] = coordinate
    return tuple(coordinates)


def line(x: torch.Tensor, position: tuple[int, ...], dim: int) -> list[float]:
    """The elements of x along dim that pass through position."""
    return [float(x[moved(position, dim, i)]) for i in range(x.shape[dim])]


def assert_matches(actual: torch.Tensor, expected: torch.Tensor) -> None:
    """Tight enough to catch a golden that narrows float64 on the way."""
    torch.testing.assert_close(actual, expected, rtol=1e-12, atol=1e-14, equal_nan=True)


Position = tuple[int, ...]


def hooked(name: str, seed: int = 0, **arguments: Any) -> Any:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        return golden(name, "get_input")(**arguments, skip2_exist=True)


def several(count: int, *shape: int) -> tuple[torch.Tensor, ...]:
    """Tensors of one shape that differ, as repeated calls of `draw` do not."""
    return draw(count, *shape).unbind()


def integers(limit: int, *shape: int) -> torch.Tensor:
    return ((draw(*shape) + 2) / 4 * limit).long()


def halves(values: Any) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.float16)


def hook(task: str, name: str) -> Any:
    torch.manual_seed(0)
    return runpy.run_path(str(TASKS[task] / "golden.py"))[name]


def int32(values: Any) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.int32)


def silu(value: float) -> float:
    return value / (1 + math.exp(-value))


def rms(values: Sequence[float], weights: Sequence[float], eps: float) -> list[float]:
    root = math.sqrt(sum(value**2 for value in values) / len(values) + eps)
    return [value * weight / root for value, weight in zip(values, weights, strict=True)]


def softmax(values: Sequence[float]) -> list[float]:
    return [math.exp(value) / sum(map(math.exp, values)) for value in values]


def int8s(*shape: int) -> torch.Tensor:
    return (draw(*shape) * 64).floor().to(torch.int8)


def padded(x: torch.Tensor, *position: int) -> float:
    inside = all(0 <= i < extent for i, extent in zip(position, x.shape, strict=True))
    return float(x[position]) if inside else 0.0


def in_small_blocks(name: str, suffix: str = "", **sizes: int) -> Any:
    function = hook(name, name + suffix)
    assert sizes.keys() <= function.__globals__.keys()
    function.__globals__.update(sizes)
    return function
