"""Goldens, oracles and hooks of levels 1 and 2, against plain statements of their meaning."""

import itertools
import math
from collections.abc import Callable
from typing import Any

import pytest
import torch
from test_goldens import (
    INF,
    NAN,
    assert_matches,
    doubles,
    draw,
    golden,
    line,
    moved,
    positions,
    tabulate,
)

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


def mapped(function: Callable[..., float], *tensors: torch.Tensor) -> torch.Tensor:
    return tabulate(tensors[0].shape, lambda p: function(*(float(x[p]) for x in tensors)))


def halves(values: Any) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.float16)


def test_foreach_addcdiv_scalar() -> None:
    members = [several(3, 2, 5), several(3, 7)]
    x1, x2, x3 = map(list, zip(*members, strict=True))
    y = golden("foreach_addcdiv_scalar")(x1=x1, x2=x2, x3=x3, scalar=-0.3)
    for result, member in zip(y, members, strict=True):
        assert_matches(result, mapped(lambda a, b, c: a - 0.3 * b / c, *member))


def test_foreach_addcdiv_scalar_divides_float16_in_float32() -> None:
    (y,) = golden("foreach_addcdiv_scalar")(
        x1=[halves([1])], x2=[halves([60000])], x3=[halves([0.25])], scalar=0.001
    )
    assert_matches(y, halves([241]))


@pytest.mark.parametrize("p", [-1, 0.5, 1, 2, 5, INF])
def test_foreach_norm_inputs_defeat_a_guess_and_a_sample(p: float) -> None:
    x = draw(4096).abs() + 0.01
    inputs = [hooked("foreach_norm", seed, x=[x], scalar=p)[0][0] for seed in range(8)]
    norms = torch.stack(golden("foreach_norm")(x=inputs, scalar=p))
    samples = [member[:256].repeat(16) for member in inputs]
    estimates = torch.stack(golden("foreach_norm")(x=samples, scalar=p))
    assert norms.max() / norms.min() > 1.05
    assert (estimates / norms - 1).abs().median() > 0.05
    assert all((member != x).sum() <= 8 and member[-1] != x[-1] for member in inputs)


def test_foreach_norm_inputs_keep_special_values() -> None:
    x = [halves([value] * 9) for value in (0, -INF, NAN)]
    for p in (0, 1.5):
        for member, original in zip(hooked("foreach_norm", x=x, scalar=p)[0], x, strict=True):
            assert_matches(member, original)


def test_gelu() -> None:
    def approximate(v: float) -> float:
        return v / 2 * (1 + math.tanh(math.sqrt(2 / math.pi) * (v + 0.044715 * v**3)))

    x = draw(3, 7) * 2
    assert_matches(golden("gelu")(x=x), mapped(lambda v: v / 2 * math.erfc(-v / 2**0.5), x))
    assert_matches(golden("gelu")(x=x, approximate="tanh"), mapped(approximate, x))


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float32, torch.float64])
@pytest.mark.parametrize("approximate", ["none", "tanh"])
def test_gelu_of_special_values(dtype: torch.dtype, approximate: str) -> None:
    y = golden("gelu")(x=doubles([INF, -INF, NAN, 0] * 16).to(dtype), approximate=approximate)
    assert_matches(y, doubles([INF, NAN, NAN, 0] * 16).to(dtype))


@pytest.mark.parametrize("mask_dtype", [torch.uint8, torch.bfloat16, torch.float32])
@pytest.mark.parametrize("dtype", [torch.float16, torch.float64])
def test_masked_scale(dtype: torch.dtype, mask_dtype: torch.dtype) -> None:
    x, mask = doubles([1, -2, 3, INF, NAN]), torch.tensor([0, 1, 200, 0, 0], dtype=mask_dtype)
    y = golden("masked_scale")(x=x.to(dtype), mask=mask, scale=0.1)
    assert_matches(y, doubles([0, -0.2, 60, NAN, NAN]).to(dtype))


@pytest.mark.parametrize("function", ["mish", "mish_oracle"])
def test_mish(function: str) -> None:
    mish, x = golden("mish", function), draw(3, 11) * 25
    y = mish(x=x)
    assert_matches(y / mapped(lambda v: v * math.tanh(math.log1p(math.exp(v))), x), x**0)
    assert_matches(mish(x=doubles([INF, -INF, NAN, 0, 6e4])), doubles([INF, NAN, NAN, 0, 6e4]))


def test_mish_oracle_covers_every_block() -> None:
    x = draw(3, 100003)
    assert_matches(golden("mish", "mish_oracle")(x=x), golden("mish")(x=x))


@pytest.mark.parametrize("dim", [0, 1, -1])
def test_swi_glu(dim: int) -> None:
    x = draw(2, 4, 6)
    half = x.shape[dim] // 2

    def element(p: Position) -> float:
        a, b = float(x[p]), float(x[moved(p, dim, p[dim] + half)])
        return a / (1 + math.exp(-a)) * b

    expected = tabulate(moved(x.shape, dim, half), element)
    assert_matches(golden("swi_glu")(input=x, dim=dim), expected)


@pytest.mark.parametrize("maximize", [False, True])
@pytest.mark.parametrize("step", [1, 3])
def test_apply_adam_w(step: int, maximize: bool) -> None:
    def element(var: float, grad: float, m: float, v: float) -> float:
        first = (0.8 * m + 0.2 * grad) / (1 - 0.8**step)
        second = (0.9 * v + 0.1 * grad**2) / (1 - 0.9**step)
        update = first / (math.sqrt(second) + 0.01) + 0.3 * var
        return var + 0.5 * update if maximize else var - 0.5 * update

    var, grad, m, v = several(4, 3, 5)
    settings = {"lr": 0.5, "beta1": 0.8, "beta2": 0.9, "weight_decay": 0.3, "epsilon": 0.01}
    y = golden("apply_adam_w")(
        var=var, grad=grad, m=m, v=v.abs(), **settings, step=step, maximize=maximize
    )
    assert_matches(y, mapped(element, var, grad, m, v.abs()))


def test_apply_adam_w_in_float16_without_decay() -> None:
    var, grad, zeros = halves([INF, 2]), halves([1, 60000]), halves([0, 0])
    y = golden("apply_adam_w")(
        var=var, grad=grad, m=zeros, v=zeros, lr=0.5, beta1=0.9, beta2=0.99, weight_decay=0.0
    )
    assert_matches(y, halves([INF, 1.5]))


@pytest.mark.parametrize("table_shape", [(3, 2), (2, 3, 2)])
@pytest.mark.parametrize("mode", ["half", "interleaved"])
@pytest.mark.parametrize("layout", [0, 1])
def test_apply_rotary_pos_emb(layout: int, mode: str, table_shape: Position) -> None:
    query, key = several(2, *((2, 5, 3, 4) if layout else (2, 3, 5, 4)))
    cos, sin = several(2, *table_shape)
    pairs = [(0, 1), (2, 3)] if mode == "interleaved" else [(0, 2), (1, 3)]
    results = golden("apply_rotary_pos_emb")(
        query=query, key=key, cos=cos, sin=sin, layout=layout, rotaryMode=mode
    )
    for x, y in zip((query, key), results, strict=True):
        expected = torch.zeros_like(x)
        for p, (j, (i, k)) in itertools.product(positions(x.shape[:3]), enumerate(pairs)):
            entry = (p[0], p[1 + layout], j)[-len(table_shape) :]
            turned = complex(x[p][i], x[p][k]) * complex(cos[entry], sin[entry])
            expected[p][i], expected[p][k] = turned.real, turned.imag
        assert_matches(y, expected)


def test_rotary_tables_become_rotations_all_round_the_circle() -> None:
    x, table = draw(1, 50, 1, 8).float(), draw(50, 4).float()
    query, key, cos, sin = hooked("apply_rotary_pos_emb", query=x, key=x, cos=table, sin=table)
    assert query is x and key is x
    torch.testing.assert_close(cos**2 + sin**2, torch.ones_like(table))
    assert (
        len(set(zip((cos > 0).flatten().tolist(), (sin > 0).flatten().tolist(), strict=True))) == 4
    )


@pytest.mark.parametrize("values", [[0.5, 0.5], [NAN, 1], [-INF, 1], [INF, 1]])
def test_special_rotary_tables_are_left_alone(values: list[float]) -> None:
    x, cos, sin = draw(1, 1, 1, 4), draw(1, 2), doubles([values])
    inputs = hooked("apply_rotary_pos_emb", query=x, key=x, cos=cos, sin=sin)
    assert inputs[2] is cos and inputs[3] is sin


@pytest.mark.parametrize("dim", [0, 1, -1])
def test_arg_max(dim: int) -> None:
    x = draw(3, 4, 5)
    expected = tabulate(
        moved(x.shape, dim, 1), lambda p: line(x, p, dim).index(max(line(x, p, dim)))
    ).long()
    assert_matches(golden("arg_max")(input=x, dim=dim, keepdim=True), expected)
    assert_matches(golden("arg_max")(input=x, dim=dim), expected.squeeze(dim))


def test_arg_max_ranks_nan_highest_and_takes_the_first_tie() -> None:
    x = doubles([[INF, NAN, 3], [1, 4, 4], [-INF, -INF, -INF]])
    assert golden("arg_max")(input=x, dim=1).tolist() == [1, 1, 0]


def log_probabilities(x: torch.Tensor) -> torch.Tensor:
    return tabulate(x.shape, lambda p: float(x[p]) - math.log(sum(map(math.exp, line(x, p, 1)))))


@pytest.mark.parametrize("ignored", [-100, 1])
def test_cross_entropy_loss(ignored: int) -> None:
    x = draw(2, 3, 4)
    target = torch.tensor([[0, 1, 2, ignored], [ignored, 2, 2, 0]], dtype=torch.int32)
    logs = log_probabilities(x)
    losses = tabulate(
        target.shape, lambda p: 0 if target[p] == ignored else -float(logs[p[0], target[p], p[1]])
    )
    total, count = losses.sum(), (target != ignored).sum()
    for reduction, expected in {"none": losses, "sum": total, "mean": total / count}.items():
        loss = golden("cross_entropy_loss")(
            input=x, target=target, reduction=reduction, ignore_index=ignored
        )
        assert_matches(loss, expected)


def test_cross_entropy_loss_of_probabilities_ignores_nothing() -> None:
    x, target = several(2, 2, 3, 4)
    loss = golden("cross_entropy_loss")(input=x, target=target.abs(), ignore_index=1)
    assert_matches(loss, -(target.abs() * log_probabilities(x)).sum() / 8)


def test_cross_entropy_loss_of_ignored_positions() -> None:
    arguments = {"input": doubles([[NAN, 1]]), "target": torch.tensor([-100])}
    assert_matches(golden("cross_entropy_loss")(**arguments, reduction="none"), doubles([0]))
    assert_matches(golden("cross_entropy_loss")(**arguments), doubles(NAN))


def test_cross_entropy_inputs_get_padding_and_outliers() -> None:
    x, target = draw(20, 3, 50), integers(3, 20, 50)
    logits, padded = hooked("cross_entropy_loss", input=x, target=target, ignore_index=255)
    assert set(padded[padded != target].tolist()) == {255}
    assert 50 < (padded == 255).sum() < 150
    assert 1 <= (logits != x).any(1).sum() <= 8 and logits.abs().max() > 50
    inputs = hooked("cross_entropy_loss", input=x, target=target, reduction="none", ignore_index=2)
    assert inputs[0] is x and inputs[1] is target


@pytest.mark.parametrize("dim", [0, -1])
def test_cummin(dim: int) -> None:
    x = draw(5, 6)
    values, indices = golden("cummin")(input=x, dim=dim)
    assert_matches(values, tabulate(x.shape, lambda p: min(line(x, p, dim)[: p[dim] + 1])))
    assert_matches(values, tabulate(x.shape, lambda p: line(x, p, dim)[indices[p]]))


def test_cummin_carries_nan_and_takes_the_last_tie() -> None:
    values, indices = golden("cummin")(input=doubles([2, 2, 3, NAN, 1]), dim=0)
    assert_matches(values, doubles([2, 2, 2, NAN, NAN]))
    assert indices.tolist() == [0, 1, 1, 3, 3]


def test_dynamic_quant() -> None:
    x = draw(2, 3, 9)
    y, scale = golden("dynamic_quant")(x=x)
    assert_matches(scale, tabulate((2, 3), lambda p: max(map(abs, x[p].tolist())) / 127))
    expected = tabulate(x.shape, lambda p: round(float(x[p] / scale[p[:2]])))
    assert_matches(y, expected.to(torch.int8))


def test_dynamic_quant_of_halves_and_special_values() -> None:
    x = halves([[-254, 5, 7], [0, 0, 0], [-INF, 1, 2], [INF, NAN, 2]])
    y, scale = golden("dynamic_quant")(x=x)
    assert y.tolist() == [[-127, 2, 4], *[[0, 0, 0]] * 3]
    expected = torch.tensor([2, 1e-12 / 127, INF, NAN])
    torch.testing.assert_close(scale, expected, rtol=1e-6, atol=0, equal_nan=True)


def test_dynamic_quant_rows_get_an_outlier_and_a_scale() -> None:
    (x,) = hooked("dynamic_quant", x=torch.ones(4, 10, 67, dtype=torch.float16))
    assert ((x == 1).sum(-1) == 1).all() and ((x > 0.5).sum(-1) == 1).all()
    assert len(x.argmax(-1).unique()) > 10 and len(x.amin(-1).unique()) > 10


@pytest.mark.parametrize("dtype", [torch.int16, torch.int32, torch.int64])
def test_gcd(dtype: torch.dtype) -> None:
    x1, x2 = (integers(49, 3, 4, 5) - 24).to(dtype), torch.tensor([[0], [-12], [18], [7]]).to(dtype)
    expected = tabulate(x1.shape, lambda p: math.gcd(int(x1[p]), int(x2[p[1]])))
    assert_matches(golden("gcd")(x1=x1, x2=x2), expected.to(dtype))


def test_gcd_at_the_int16_limit() -> None:
    x1, x2 = torch.tensor([[-32768, -32768, -32768, 0], [0, -32768, 6, 0]], dtype=torch.int16)
    assert golden("gcd")(x1=x1, x2=x2).tolist() == [-32768, -32768, 2, 0]


def test_maximum() -> None:
    y = golden("maximum")(x1=doubles([[1, 5, 0.1], [-3, NAN, INF]]), x2=doubles([0.1, 2, NAN]))
    assert_matches(y, doubles([[1, 5, NAN], [0.1, NAN, NAN]]))


def voxel_weights(
    g: float, extent: int, mode: str, padding: str, aligned: bool
) -> dict[int, float]:
    p = (g + 1) * (extent - 1) / 2 if aligned else ((g + 1) * extent - 1) / 2
    low, high = (0.0, extent - 1.0) if aligned else (-0.5, extent - 0.5)
    while padding == "reflection" and not low <= p <= high:
        p = 2 * (low if p < low else high) - p
    if padding != "zeros":
        p = min(max(p, 0), extent - 1)
    if mode == "nearest":
        return {i: 1 for i in range(extent) if i == round(p)}
    return {i: 1 - abs(p - i) for i in range(extent) if abs(p - i) < 1}


@pytest.mark.parametrize("aligned", [False, True])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
@pytest.mark.parametrize("mode", ["bilinear", "nearest"])
def test_grid_sampler_3d(mode: str, padding: str, aligned: bool) -> None:
    x, grid = draw(2, 2, 3, 4, 5), draw(2, 2, 2, 3, 3) * 0.7
    grid[0, 0, 0, 0] = 0  # Halfway between two voxels on H.

    def element(p: Position) -> float:
        point = reversed(grid[p[0]][p[2:]].tolist())
        axes = [
            voxel_weights(g, extent, mode, padding, aligned).items()
            for g, extent in zip(point, x.shape[2:], strict=True)
        ]
        return sum(
            float(x[p[:2]][d, h, w]) * a * b * c
            for (d, a), (h, b), (w, c) in itertools.product(*axes)
        )

    y = golden("grid_sampler_3d")(
        x=x, grid=grid, interpolation_mode=mode, padding_mode=padding, align_corners=aligned
    )
    assert_matches(y, tabulate((2, 2, 2, 2, 3), element))


@pytest.mark.parametrize("shape", [(3, 6), (2, 6, 2, 3)])
def test_group_norm(shape: Position) -> None:
    x, (gamma, beta) = draw(*shape), several(2, 6)

    def element(p: Position) -> float:
        n, c = p[:2]
        group = x[n, c // 3 * 3 :][:3].flatten().tolist()
        mean = sum(group) / len(group)
        variance = sum((value - mean) ** 2 for value in group) / len(group)
        return float((x[p] - mean) / math.sqrt(variance + 0.25) * gamma[c] + beta[c])

    y = golden("group_norm")(x=x, gamma=gamma, beta=beta, num_groups=2, epsilon=0.25)
    assert_matches(y, tabulate(shape, element))


def test_group_norm_of_special_values() -> None:
    x, gamma, beta = halves([[INF, 1], [NAN, 1], [0, 0]]), halves([2, 3]), halves([4, 5])
    y = golden("group_norm")(x=x, gamma=gamma, beta=beta, num_groups=1)
    assert_matches(y, halves([[NAN, NAN], [NAN, NAN], [4, 5]]))


def test_group_norm_channels_get_a_scale() -> None:
    x, _, _ = hooked("group_norm", x=torch.ones(2, 6, 5), gamma=draw(6), beta=draw(6))
    assert len(x.unique()) == 12 and (x == x[..., :1]).all() and x.max() <= 1


@pytest.mark.parametrize("aligned", [False, True])
@pytest.mark.parametrize(
    ("size", "factors"), [([8, 3], None), ([1, 7], None), (None, [0.5, 2.0]), (None, [1.5, 0.5])]
)
def test_resize_bilinear(size: Any, factors: Any, aligned: bool) -> None:
    x = draw(2, 2, 5, 7)
    extents = size or [math.floor(n * f) for n, f in zip((5, 7), factors, strict=True)]

    def taps(axis: int, i: int) -> list[tuple[int, float]]:
        n, o = x.shape[2 + axis], extents[axis]
        ratio = 1 / factors[axis] if factors else n / o
        p = i * (n - 1) / max(o - 1, 1) if aligned else max((i + 0.5) * ratio - 0.5, 0)
        return [(int(p), 1 - p % 1), (min(int(p) + 1, n - 1), p % 1)]

    def element(p: Position) -> float:
        corners = itertools.product(taps(0, p[2]), taps(1, p[3]))
        return sum(float(x[p[:2]][h, w]) * a * b for (h, a), (w, b) in corners)

    y = golden("resize_bilinear")(
        x=x, output_size=size, align_corners=aligned, scale_factor=factors
    )
    assert_matches(y, tabulate((2, 2, *extents), element))


def test_resize_bilinear_multiplies_pixels_of_weight_zero() -> None:
    y = golden("resize_bilinear")(x=doubles([[[[1, INF], [1, 1]]]]), scale_factor=[2.0, 2.0])
    assert_matches(y[0, 0, 0], doubles([NAN, INF, INF, INF]))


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


@pytest.mark.parametrize("shape", [(5,), (5, 2, 3)])
def test_unsorted_segment_sum(shape: Position) -> None:
    data, ids = draw(*shape), torch.tensor([2, 0, 2, 3, 2], dtype=torch.int32)
    expected = tabulate(
        (5, *shape[1:]), lambda p: sum(float(data[i][p[1:]]) for i in range(5) if ids[i] == p[0])
    )
    y = golden("unsorted_segment_sum")(data=data, segment_ids=ids, num_segments=5)
    assert_matches(y, expected)


@pytest.mark.parametrize(("dtype", "large"), [(torch.float16, 2048), (torch.int64, 2**60)])
def test_unsorted_segment_sum_loses_no_small_terms(dtype: torch.dtype, large: int) -> None:
    data, ids = torch.tensor([large, 1, 1], dtype=dtype), torch.tensor([0, 0, 0])
    y = golden("unsorted_segment_sum")(data=data, segment_ids=ids, num_segments=1)
    assert y.tolist() == [large + 2]
