"""Convolutions and matrix products: each golden against a plain statement of its meaning."""

import itertools
from typing import Any

import pytest
import torch
from goldens import (
    INF,
    assert_matches,
    doubles,
    draw,
    golden,
    hook,
    in_small_blocks,
    int8s,
    padded,
    positions,
    tabulate,
)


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


@pytest.mark.parametrize("groups", [1, 2])
def test_conv_3d_backprop_filter(groups: int) -> None:
    x, grad = draw(2, 4, 4, 5, 6), draw(2, 6, 3, 1, 3)
    size = [6, 4 // groups, 2, 3, 2]

    def element(position: tuple[int, ...]) -> float:
        o, c, a, b, e = position
        channel = o // (6 // groups) * size[1] + c
        return sum(
            float(grad[n, o, i, j, k])
            * padded(x, n, channel, i * 2 + a - 1, j + b * 2, k * 3 + e * 3 - 2)
            for n, i, j, k in positions((2, 3, 1, 3))
        )

    attrs = {"strides": [2, 1, 3], "pads": [1, 1, 0, 0, 2, 2], "dilations": [1, 2, 3]}
    name, expected = "conv_3d_backprop_filter", tabulate(size, element)
    for function in golden(name), golden(name, f"{name}_oracle"):
        assert_matches(function(x=x, grad=grad, groups=groups, filter_size=size, **attrs), expected)


def test_conv_3d_backprop_filter_oracle_covers_every_block() -> None:
    name, ones = "conv_3d_backprop_filter", [1, 1, 1]
    arguments = draw(2, 2, 3, 6, 4), draw(2, 3, 2, 5, 3), ones, [0] * 6, ones, 1, [3, 2, 2, 2, 2]
    oracle = in_small_blocks(name, "_oracle", _BLOCK=100)
    assert_matches(oracle(*arguments), hook(name, name)(*arguments))


@pytest.mark.parametrize(
    ("pads", "size", "message"),
    [([0, 0, 0, 0, 0, 1], [1] * 5, "opposite sides"), ([0] * 6, None, "filter_size")],
)
def test_conv_3d_backprop_filter_refuses(pads: list[int], size: Any, message: str) -> None:
    x, ones = draw(1, 1, 2, 2, 2), [1, 1, 1]
    with pytest.raises(ValueError, match=message):
        golden("conv_3d_backprop_filter")(
            x=x, grad=x, strides=ones, pads=pads, dilations=ones, filter_size=size
        )


@pytest.mark.parametrize("corner_weight", [0.5, INF])
def test_depthwise_conv_2d(corner_weight: float) -> None:
    x, weight, bias = draw(2, 3, 7, 6), draw(3, 2, 3), draw(3)
    weight[0, 0, 0] = corner_weight

    def element(position: tuple[int, ...]) -> float:
        n, c, i, j = position
        return float(bias[c]) + sum(
            padded(x, n, c, i * 2 + a * 3 - 1, j + b * 2 - 2) * float(weight[c, a, b])
            for a, b in positions((2, 3))
        )

    attrs = {"kernelSize": [2, 3], "stride": [2, 1], "padding": [1, 2], "dilation": [3, 2]}
    y = golden("depthwise_conv_2d")(x=x, weight=weight, bias=bias, groups=3, **attrs)
    assert_matches(y, tabulate((2, 3, 3, 6), element))


@pytest.mark.parametrize("split_item", range(4))
@pytest.mark.parametrize(("transposed", "biased"), [(False, True), (True, False)])
def test_grouped_matmul(split_item: int, transposed: bool, biased: bool) -> None:
    x, weight, bias = draw(5, 4), draw(3, 4, 2), draw(3, 2)

    def element(position: tuple[int, ...]) -> float:
        i, n = position
        group = 0 if i < 2 else 2
        return float(sum(x[i, k] * weight[group, k, n] for k in range(4)) + biased * bias[group, n])

    parts = golden("grouped_matmul")(
        x=x,
        weight=weight.mT.contiguous() if transposed else weight,
        bias=bias if biased else None,
        group_list=[2, 2, 5],
        split_item=split_item,
        transpose_weight=transposed,
    )
    assert isinstance(parts, list)
    assert [len(part) for part in parts] == ([2, 0, 3] if split_item < 2 else [5])
    assert_matches(torch.cat(parts), tabulate((5, 2), element))


def test_grouped_matmul_rounds_only_its_result() -> None:
    # Both the product, 257, and the bias would be 256 in bfloat16.
    x, weight = torch.tensor([[256, 1]]).bfloat16(), torch.ones(1, 2, 1).bfloat16()
    bias = torch.tensor([[-256.5]])
    (y,) = golden("grouped_matmul")(x=x, weight=weight, bias=bias, group_list=[1])
    assert_matches(y, torch.tensor([[0.5]]).bfloat16())


@pytest.mark.parametrize("group_list", [None, [4], [1, 3]])
def test_grouped_matmul_refuses_groups_that_do_not_fit(group_list: Any) -> None:
    with pytest.raises(ValueError, match="group_list"):
        golden("grouped_matmul")(x=draw(4, 2), weight=draw(2, 2, 2), group_list=group_list)


@pytest.mark.parametrize("float_bias", [False, True])
@pytest.mark.parametrize("scales", [1, 4])
def test_quant_matmul(float_bias: bool, scales: int) -> None:
    x1, x2, scale = int8s(2, 3, 5), int8s(2, 5, 4), draw(scales) / 100
    offset, pertoken = draw(4) * 30, draw(3)
    bias = draw(2, 1, 4) * 50 if float_bias else (draw(2, 1, 4) * 5000).int()

    def element(position: tuple[int, ...]) -> float:
        b, i, j = position
        total = sum(int(x1[b, i, p]) * int(x2[b, p, j]) for p in range(5))
        early, late = (0, float(bias[b, 0, j])) if float_bias else (int(bias[b, 0, j]), 0)
        return float(((total + early) * scale[j % scales] + offset[j]) * pertoken[i] + late)

    out = golden("quant_matmul")(
        x1=x1,
        x2=x2,
        scale=scale,
        offset=offset,
        pertoken_scale=pertoken,
        bias=bias,
        output_dtype="bfloat16",
    )
    assert_matches(out, tabulate((2, 3, 4), element).bfloat16())


def test_quant_matmul_sums_exactly_beyond_float32() -> None:
    # The bias cancels all but the last digits of sums of about 2^25.
    x1, x2 = int8s(1, 2500) % 16 + 112, int8s(2500, 1030) % 16 + 112
    rest = torch.arange(1030)
    bias = (rest - (x1.long() @ x2.long())[0]).int()
    out = golden("quant_matmul")(x1=x1, x2=x2, scale=torch.ones(1), bias=bias)
    assert_matches(out, rest[None].half())


@pytest.mark.parametrize(("shifted", "biased"), list(itertools.product([False, True], repeat=2)))
def test_weight_quant_batch_matmul(shifted: bool, biased: bool) -> None:
    x, weight = draw(2, 5), int8s(5, 3)
    scale, offset, bias = draw(3, 3)

    def element(position: tuple[int, ...]) -> float:
        m, n = position
        terms = (x[m, k] * (int(weight[k, n]) + shifted * offset[n]) * scale[n] for k in range(5))
        return float(sum(terms) + biased * bias[n])

    y = golden("weight_quant_batch_matmul")(
        x=x,
        weight=weight,
        antiquantScale=scale,
        antiquantOffset=offset[None] if shifted else None,
        bias=bias if biased else None,
    )
    assert_matches(y, tabulate((2, 3), element))


def test_weight_quant_batch_matmul_sums_over_blocks() -> None:
    x, weight = (draw(2, 700) * 4).round(), int8s(700, 1600)
    y = golden("weight_quant_batch_matmul")(x=x, weight=weight, antiquantScale=doubles([2] * 1600))
    assert_matches(y, 2 * x @ weight.double())


def test_weight_quant_batch_matmul_rounds_the_weight_twice() -> None:
    # In bfloat16, 101 + 0.125 is 101, and 3 times that is 304.
    y = golden("weight_quant_batch_matmul")(
        x=torch.ones(1, 1).bfloat16(),
        weight=torch.tensor([[101]], dtype=torch.int8),
        antiquantScale=torch.tensor([3]).bfloat16(),
        antiquantOffset=torch.tensor([0.125]).bfloat16(),
        bias=torch.tensor([-300.0]),
    )
    assert_matches(y, torch.tensor([[4]]).bfloat16())
