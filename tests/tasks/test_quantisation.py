"""Operators that quantise their result: each golden against a plain statement of its meaning."""

import math
from collections.abc import Sequence

import pytest
import torch
from goldens import (
    INF,
    NAN,
    assert_matches,
    doubles,
    draw,
    golden,
    halves,
    hook,
    hooked,
    in_small_blocks,
    int8s,
    positions,
    rms,
    several,
    silu,
    tabulate,
)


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


def assert_quantised(y: torch.Tensor, scale: torch.Tensor, row: Sequence[float]) -> None:
    expected = max(map(abs, row)) / 127
    assert_matches(scale, doubles(expected))
    assert_matches(y, torch.tensor([round(value / expected) for value in row], dtype=torch.int8))


def test_add_rms_norm_dynamic_quant() -> None:
    (x1, x2), gamma = several(2, 2, 3, 9), draw(9)
    y, total, scale = golden("add_rms_norm_dynamic_quant")(x1=x1, x2=x2, gamma=gamma, epsilon=0.5)
    assert_matches(total, x1 + x2)
    for p in positions((2, 3)):
        assert_quantised(y[p], scale[p], rms(total[p].tolist(), gamma.tolist(), 0.5))


def test_add_rms_norm_dynamic_quant_normalises_the_unrounded_sum() -> None:
    x1, x2, gamma = torch.tensor([[256, 256], [1, 0], [1, 1]], dtype=torch.bfloat16)
    _, total, scale = golden("add_rms_norm_dynamic_quant")(x1=x1, x2=x2, gamma=gamma)
    assert total.tolist() == [256, 256]
    assert scale.dtype == torch.float32
    assert float(scale) == pytest.approx(rms([257, 256], [1, 1], 0)[0] / 127, rel=1e-6)


def test_add_rms_norm_dynamic_quant_of_special_values() -> None:
    x = doubles([[0, 0], [INF, 1], [1, NAN]])
    y, _, scale = golden("add_rms_norm_dynamic_quant")(x1=x, x2=x, gamma=doubles([1, 1]))
    assert not y.any()
    assert_matches(scale * 1e12, doubles([1 / 127, NAN, NAN]))


@pytest.mark.parametrize("function", ["dequant_swiglu_quant", "dequant_swiglu_quant_bench"])
@pytest.mark.parametrize(("integer", "smooth", "left"), list(positions((2, 2, 2))))
def test_dequant_swiglu_quant(function: str, integer: int, smooth: int, left: int) -> None:
    x, factors = draw(3, 10), draw(1, 5) if smooth else torch.ones(1, 5)
    inputs = {"x": x, "quant_scale": factors if smooth else None}
    if integer:
        whole, columns, rows = (x * 9).int(), draw(1, 10), draw(3)
        inputs |= {"x": whole, "weight_scale": columns, "activation_scale": rows}
        x = whole * columns * rows[:, None]
    before = x.clone()
    y, scale = hook("dequant_swiglu_quant", function)(**inputs, activate_left=bool(left))
    assert_matches(x, before)
    for r, d in enumerate(x.tolist()):
        gates, others = (d[:5], d[5:]) if left else (d[5:], d[:5])
        row = [silu(gates[i]) * others[i] * float(factors[0, i]) for i in range(5)]
        assert_quantised(y[r], scale[r], row)


def test_dequant_swiglu_quant_of_special_values() -> None:
    x = doubles([[0, 0, 0, 0], [INF, 1, 1, 1], [1, 1, -INF, 1], [1, NAN, 1, 1]])
    y, scale = golden("dequant_swiglu_quant")(x=x)
    assert not y.any()
    assert_matches(scale * 1e12, doubles([1, INF, NAN, NAN]))


def test_dequant_swiglu_quant_rounds_halves_to_even() -> None:
    # silu(64) is 64 to the last bit.
    y, _ = golden("dequant_swiglu_quant")(x=doubles([[127, 0.5, 1.5, -2.5, *[64] * 4]]))
    assert y.tolist() == [[127, 0, 2, -2]]


def test_only_the_native_swiglu_is_rounded() -> None:
    x = torch.tensor([[1, 1]], dtype=torch.bfloat16)
    _, exact = golden("dequant_swiglu_quant")(x=x)
    _, native = hook("dequant_swiglu_quant", "dequant_swiglu_quant_bench")(x=x)
    torch.testing.assert_close(exact, torch.tensor([silu(1)]) / 127, rtol=1e-6, atol=0)
    assert_matches(native, torch.tensor([silu(1)]).bfloat16().float() / 127)


def test_grouped_matmul_swiglu_quant() -> None:
    x, weight = int8s(5, 7), int8s(3, 7, 8)
    weight_scale, x_scale = (draw(3, 8) + 3) / 300, (draw(5) + 3) / 300
    x[3] = 0

    def activation(position: tuple[int, ...]) -> float:
        i, j = position
        group = 0 if i < 2 else 2
        left, right = (
            sum(int(x[i, k]) * int(weight[group, k, n]) for k in range(7))
            * float(x_scale[i] * weight_scale[group, n])
            for n in (j, j + 4)
        )
        return left / (1 + math.exp(-left)) * right

    a = tabulate((5, 4), activation).tolist()
    scales = [max(*map(abs, row), 2**-126) / 127 for row in a]
    name = "grouped_matmul_swiglu_quant"
    for function in golden(name), in_small_blocks(name, _TILE=3):
        y, y_scale = function(
            x=x, weight=weight, weight_scale=weight_scale, x_scale=x_scale, group_list=[2, 2, 5]
        )
        torch.testing.assert_close(y_scale, doubles(scales), rtol=1e-12, atol=0)
        assert_matches(y, tabulate((5, 4), lambda p: round(a[p[0]][p[1]] / scales[p[0]])).char())
