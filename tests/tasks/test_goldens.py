"""The shipped tasks: each golden against a plain statement of its meaning, and the case files."""

import copy
import csv
import itertools
import json
import math
import runpy
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest
import torch
import yaml

ROOT = Path(__file__).resolve().parents[2]
TASKS = {
    proto.parent.name: proto.parent
    for pattern in ("tasks/level*/*/proto.yaml", "examples/tasks/*/proto.yaml")
    for proto in sorted(ROOT.glob(pattern))
}
INF, NAN = math.inf, math.nan

every_task = pytest.mark.parametrize("name", TASKS)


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


def read_yaml(name: str, file: str) -> Any:
    return yaml.safe_load((TASKS[name] / file).read_text())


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


@pytest.mark.parametrize(
    ("base", "scale", "shift"), [(-1, 1, 0), (0, 1, 0.5), (1, 3, 2), (2, 1, 0), (10, -1.5, 0.25)]
)
def test_exp(base: float, scale: float, shift: float) -> None:
    x = draw(3, 5)
    radix = base if base > 0 else math.e
    expected = tabulate(x.shape, lambda p: radix ** (scale * float(x[p]) + shift))
    assert_matches(golden("exp")(x=x, base=base, scale=scale, shift=shift), expected)


def test_exp_of_special_values() -> None:
    x = doubles([-INF, INF, NAN, 5])
    assert_matches(golden("exp")(x=x, base=2.0), doubles([0, INF, NAN, 32]))
    assert_matches(golden("exp")(x=x, base=1.0), doubles([NAN, NAN, NAN, 1]))


def test_exp_rounds_only_its_result() -> None:
    # The exponent, 40.1, would be 40 in bfloat16.
    y = golden("exp")(x=torch.tensor([40], dtype=torch.bfloat16), shift=0.1)
    assert_matches(y, doubles([math.exp(40.1)]).bfloat16())


def test_sigmoid() -> None:
    x = doubles([0, math.log(3), -math.log(3), -INF, INF, NAN])
    assert_matches(golden("sigmoid")(x=x), doubles([0.5, 0.75, 0.25, 0, 1, NAN]))


@pytest.mark.parametrize("p", [-1, 0.5, 1, 2, 3])
def test_foreach_norm(p: float) -> None:
    members = [draw(3, 4), draw(7)]
    for member, norm in zip(members, golden("foreach_norm")(x=members, scalar=p), strict=True):
        total = sum(abs(value) ** p for value in member.flatten().tolist())
        assert_matches(norm, doubles(total ** (1 / p)))


@pytest.mark.parametrize(
    ("values", "p", "expected"),
    [
        ([3, 0, -4], 0, 2),
        ([3, 0, -4], -1, 0),
        ([3, 1, -4], INF, 4),
        ([3, -2, 4], -INF, 2),
        ([3, NAN, 4], INF, NAN),
        ([3, -INF], 2, INF),
    ],
)
def test_foreach_norm_at_the_edges(values: list[float], p: float, expected: float) -> None:
    (norm,) = golden("foreach_norm")(x=[doubles(values)], scalar=p)
    assert_matches(norm, doubles(expected))


@pytest.mark.parametrize("p", [1, 2, 3])
def test_foreach_norm_does_not_drift_in_float32(p: float) -> None:
    size = 1 << 22
    (norm,) = golden("foreach_norm")(x=[torch.full((size,), 0.7)], scalar=p)
    assert float(norm) == pytest.approx(0.7 * size ** (1 / p), rel=1e-5)


def test_foreach_norm_takes_float16_powers_in_float32() -> None:
    (norm,) = golden("foreach_norm")(x=[torch.tensor([300, -400]).half()], scalar=2.0)
    assert_matches(norm, torch.tensor(500).half())


@pytest.mark.parametrize("dim", [0, 1, -1])
def test_softmax(dim: int) -> None:
    x = draw(2, 3, 4)
    expected = tabulate(x.shape, lambda p: math.exp(x[p]) / sum(map(math.exp, line(x, p, dim))))
    assert_matches(golden("softmax")(x=x, dim=dim), expected)


def test_softmax_of_special_values() -> None:
    x = doubles([[1000, 1000], [-INF, 3], [-INF, -INF], [INF, 3], [NAN, 3]])
    assert_matches(golden("softmax")(x=x), doubles([[0.5, 0.5], [0, 1], *[[NAN, NAN]] * 3]))


def test_rms_norm() -> None:
    x, gamma = draw(2, 3, 5), draw(5)

    def element(p: tuple[int, ...]) -> float:
        mean_square = sum(value**2 for value in line(x, p, -1)) / 5
        return float(gamma[p[-1]] * x[p]) / math.sqrt(mean_square + 0.25)

    assert_matches(golden("rms_norm")(x=x, gamma=gamma, epsilon=0.25), tabulate(x.shape, element))


def test_rms_norm_of_special_values_in_float16() -> None:
    x = torch.tensor([[65504, -65504], [INF, 1], [NAN, 1], [0, 0]]).half()
    expected = torch.tensor([[2, -3], [NAN, 0], [NAN, NAN], [0, 0]]).half()
    assert_matches(golden("rms_norm")(x=x, gamma=torch.tensor([2, 3]).half()), expected)


@pytest.mark.parametrize("dim", [0, 1, -1])
@pytest.mark.parametrize("index_dtype", [torch.int8, torch.int32, torch.int64])
def test_gather(dim: int, index_dtype: torch.dtype) -> None:
    x = draw(3, 4, 5)
    index = ((draw(*moved((2, 3, 4), dim, 7)) + 2) / 4 * x.shape[dim]).to(index_dtype)
    expected = tabulate(index.shape, lambda p: float(x[moved(p, dim, int(index[p]))]))
    assert_matches(golden("gather")(x=x, index=index, dim=dim), expected)


@pytest.mark.parametrize("perm", list(itertools.permutations(range(3))))
def test_transpose(perm: tuple[int, ...]) -> None:
    x = draw(2, 3, 4)
    y = golden("transpose")(x=x, perm=list(perm))
    shape = [x.shape[axis] for axis in perm]
    assert_matches(
        y, tabulate(shape, lambda q: float(x[tuple(q[perm.index(a)] for a in range(3))]))
    )
    assert y.data_ptr() != x.data_ptr()


@pytest.mark.parametrize("dim", [0, -1])
@pytest.mark.parametrize("largest", [True, False])
def test_top_k(dim: int, largest: bool) -> None:
    x = draw(5, 6)
    y, idx = golden("top_k")(x=x, k=3, dim=dim, largest=largest)
    shape = moved((5, 6), dim, 3)
    assert_matches(y, tabulate(shape, lambda p: sorted(line(x, p, dim), reverse=largest)[p[dim]]))
    assert_matches(y, tabulate(shape, lambda p: line(x, p, dim)[idx[p]]))


def test_top_k_ranks_nan_highest() -> None:
    x = doubles([1, NAN, INF, -2])
    assert_matches(golden("top_k")(x=x, k=2, dim=0)[0], doubles([NAN, INF]))
    assert_matches(golden("top_k")(x=x, k=3, dim=0, largest=False)[0], doubles([-2, 1, INF]))


@pytest.mark.parametrize("corner_weight", [0.5, INF])
def test_conv_2d(corner_weight: float) -> None:
    x, weights, bias = draw(2, 2, 7, 6), draw(3, 2, 2, 3), draw(3)
    weights[0, 0, 0, 0] = corner_weight

    def element(position: tuple[int, ...]) -> float:
        n, o, i, j = position
        total = float(bias[o])
        for c, a, b in positions(weights.shape[1:]):
            row, column = i * 2 + a * 3 - 1, j + b * 2 - 2
            pixel = float(x[n, c, row, column]) if 0 <= row < 7 and 0 <= column < 6 else 0.0
            total += pixel * float(weights[o, c, a, b])
        return total

    y = golden("conv_2d")(
        x=x, filter=weights, bias=bias, strides=[2, 1], pads=[1, 1, 2, 2], dilations=[3, 2]
    )
    assert_matches(y, tabulate((2, 3, 3, 6), element))


@pytest.mark.parametrize("pads", [[1, 0, 0, 0], [0, 0, 0, 1]])
def test_conv_2d_refuses_unequal_pads(pads: list[int]) -> None:
    with pytest.raises(ValueError, match="opposite sides"):
        golden("conv_2d")(
            x=draw(1, 1, 3, 3), filter=draw(1, 1, 1, 1), bias=draw(1), strides=[1, 1], pads=pads
        )


def test_add() -> None:
    y = golden("add")(x1=doubles([1, 0.1, NAN]), x2=doubles([-3, 0.2, 1]))
    assert_matches(y, doubles([-2, 0.3, NAN]))


def test_sqrt() -> None:
    assert_matches(golden("sqrt")(x=doubles([0, 2, -1])), doubles([0, 2**0.5, NAN]))


@every_task
def test_every_case_fits_its_proto(name: str) -> None:
    proto = read_yaml(name, "proto.yaml")["operator"]
    assert proto["schema"] in (TASKS[name] / "desc.md").read_text()
    for case in read_yaml(name, "cases.yaml")["cases"]:
        assert case["operator"] == proto["name"]
        assert set(case["attrs"]) <= {attr["name"] for attr in proto.get("attrs") or []}
        assert len(case["input_shape"]) == len(case["dtype"]) <= len(proto["inputs"])
        inputs = zip(proto["inputs"], case["input_shape"], case["dtype"], strict=False)
        for spec, shape, dtype in inputs:
            assert shape is None or dtype in spec["dtype"]


def spell_non_finite(value: Any) -> Any:
    """JSON has no Inf or NaN, so the CSV holds them as strings."""
    if isinstance(value, dict):
        return {key: spell_non_finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [spell_non_finite(item) for item in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


@every_task
def test_csv_repeats_the_yaml_cases(name: str) -> None:
    with (TASKS[name] / "cases.csv").open(newline="") as file:
        rows = [
            {
                key: cell if key in ("operator", "note") else json.loads(cell)
                for key, cell in row.items()
            }
            for row in csv.DictReader(file)
        ]
    assert rows == spell_non_finite(read_yaml(name, "cases.yaml")["cases"])
