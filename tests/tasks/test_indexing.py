"""Operators that select or move elements: each golden against a plain statement of its meaning."""

import itertools
from collections.abc import Callable, Sequence

import pytest
import torch
from goldens import (
    INF,
    NAN,
    assert_matches,
    doubles,
    draw,
    golden,
    hooked,
    integers,
    line,
    moved,
    positions,
    tabulate,
)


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


COMBINE: dict[str | None, Callable[[float, float], float]] = {
    None: lambda _, update: update,
    "update": lambda _, update: update,
    "add": lambda value, update: value + update,
    "multiply": lambda value, update: value * update,
    "amin": min,
    "amax": max,
}


@pytest.mark.parametrize("reduce", COMBINE)
@pytest.mark.parametrize("dim", [0, 1, -1])
def test_scatter_and_its_inputs(dim: int, reduce: str | None) -> None:
    data, updates = draw(4, 5, 6), draw(4, 3, 5)
    drawn = integers(data.shape[dim], 4, 3, 5).int()
    arguments = {"data": data, "dim": dim, "updates": updates, "reduce": reduce}
    _, indices, _ = hooked("scatter", indices=drawn, **arguments)
    assert (indices.shape, indices.dtype) == (drawn.shape, drawn.dtype) and indices.is_contiguous()
    targets = [moved(p, dim, int(indices[p])) for p in positions(indices.shape)]
    if reduce in (None, "update"):
        assert len(set(targets)) == len(targets)
        assert len({tuple(line(indices, p, dim)) for p in positions(indices.shape)}) > 1
    else:
        assert indices is drawn
    expected = data.clone()
    for target, update in zip(targets, updates.flatten().tolist(), strict=True):
        expected[target] = COMBINE[reduce](float(expected[target]), update)
    assert_matches(golden("scatter")(indices=indices, **arguments), expected)


@pytest.mark.parametrize("reduce", ["amin", "amax"])
def test_scatter_spreads_nan_from_either_side(reduce: str) -> None:
    data, indices, updates = doubles([NAN, 1, 2]), torch.tensor([0, 1, 1]), doubles([5, NAN, 5])
    y = golden("scatter")(data=data, dim=0, indices=indices, updates=updates, reduce=reduce)
    assert_matches(y, doubles([NAN, NAN, 2]))


@pytest.mark.parametrize(
    ("begin", "end", "strides", "masks", "picked", "shape"),
    [
        ([1, -4], [9, -1], [2, 2], {}, [[1, 3], [1, 3], range(6)], [2, 2, 6]),
        ([2, 2], [3, 3], [1, 2], {"begin": 1, "end": 2}, [range(3), [2, 4], range(6)], [3, 2, 6]),
        (
            [0, 4],
            [0, 0],
            [1, 1],
            {"ellipsis": 1, "shrink_axis": 2},
            [range(4), range(5), [4]],
            [4, 5],
        ),
        ([3, 1], [4, 2], [1, 1], {"begin": 1, "shrink_axis": 1}, [[0], [1], range(6)], [1, 6]),
        (
            [2, 1],
            [3, 2],
            [1, 1],
            {"new_axis": 1, "ellipsis": 1},
            [[1], range(5), range(6)],
            [1, 1, 5, 6],
        ),
        ([0], [4], [1], {}, [range(4), range(5), range(6)], [4, 5, 6]),
    ],
)
def test_strided_slice(
    begin: list[int],
    end: list[int],
    strides: list[int],
    masks: dict[str, int],
    picked: list[Sequence[int]],
    shape: list[int],
) -> None:
    x, attrs = draw(4, 5, 6), {f"{name}_mask": bits for name, bits in masks.items()}
    y = golden("strided_slice")(x=x, begin=begin, end=end, strides=strides, **attrs)
    assert_matches(y, doubles([float(x[p]) for p in itertools.product(*picked)]).view(shape))
    assert y.is_contiguous() and y.data_ptr() != x.data_ptr()


@pytest.mark.parametrize(
    ("dtype", "values"),
    [
        (torch.int8, [127, -128, 0, 5]),
        (torch.uint8, [255, 3, 4]),
        (torch.int32, [2**31 - 1, -(2**31), 7]),
        (torch.int64, [2**60 + 1, 2**60, 2**60 + 9]),
        (torch.int64, [2**63 - 1, -(2**63), 0]),
        (torch.float16, [-INF, 65504, -0.0, 0, -1.5, -2, 6e-8, INF]),
        (torch.bfloat16, [1e30, -1e30, -1e-30, 0]),
        (torch.float32, [-1, -1.0000001, -1.001]),
        (torch.float32, [0.1, -0.1, -INF, 3]),
        (torch.float64, [0.1, 0.1 + 1e-12, -0.0, 0, -5]),
    ],
)
def test_unique(dtype: torch.dtype, values: list[float]) -> None:
    x = torch.tensor([values, values[::-1]], dtype=dtype)
    for given in [x, x.double()] if x.is_floating_point() else [x]:
        distinct = sorted(set(given[0].tolist()))
        y, inverse = golden("unique")(x=given, return_inverse=True)
        assert y.dtype == given.dtype and y.tolist() == distinct
        assert_matches(
            inverse, tabulate(x.shape, lambda p, d=distinct: d.index(x[p].item())).long()
        )
        assert_matches(golden("unique")(x=given), y)
