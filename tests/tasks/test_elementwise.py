"""Elementwise operators: each golden against a plain statement of its meaning."""

import itertools
import math
from collections.abc import Callable

import pytest
import torch
from goldens import (
    INF,
    NAN,
    Position,
    assert_matches,
    doubles,
    draw,
    golden,
    halves,
    hooked,
    integers,
    moved,
    positions,
    several,
    tabulate,
)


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


def test_add() -> None:
    y = golden("add")(x1=doubles([1, 0.1, NAN]), x2=doubles([-3, 0.2, 1]))
    assert_matches(y, doubles([-2, 0.3, NAN]))


def test_sqrt() -> None:
    assert_matches(golden("sqrt")(x=doubles([0, 2, -1])), doubles([0, 2**0.5, NAN]))


def mapped(function: Callable[..., float], *tensors: torch.Tensor) -> torch.Tensor:
    return tabulate(tensors[0].shape, lambda p: function(*(float(x[p]) for x in tensors)))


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
