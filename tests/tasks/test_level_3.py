"""Level 3's pooling, quantising, routing and selecting goldens, against their plain meaning."""

import itertools
import math
import runpy
from collections.abc import Sequence
from typing import Any

import pytest
import torch
from test_goldens import (
    INF,
    NAN,
    TASKS,
    assert_matches,
    doubles,
    draw,
    golden,
    positions,
    tabulate,
)


def hook(task: str, name: str) -> Any:
    torch.manual_seed(0)
    return runpy.run_path(str(TASKS[task] / "golden.py"))[name]


def draws(count: int, *shape: int) -> Sequence[torch.Tensor]:
    """Different tensors of one shape."""
    return draw(count, *shape).unbind()


def int32(values: Any) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.int32)


def silu(value: float) -> float:
    return value / (1 + math.exp(-value))


def rms(values: Sequence[float], weights: Sequence[float], eps: float) -> list[float]:
    root = math.sqrt(sum(value**2 for value in values) / len(values) + eps)
    return [value * weight / root for value, weight in zip(values, weights, strict=True)]


def softmax(values: Sequence[float]) -> list[float]:
    return [math.exp(value) / sum(map(math.exp, values)) for value in values]


def assert_quantised(y: torch.Tensor, scale: torch.Tensor, row: Sequence[float]) -> None:
    expected = max(map(abs, row)) / 127
    assert_matches(scale, doubles(expected))
    assert_matches(y, torch.tensor([round(value / expected) for value in row], dtype=torch.int8))


@pytest.mark.parametrize("size", [[1, 1, 1], [2, 3, 4], [7, 5, 2]])
def test_adaptive_avg_pool_3d(size: list[int]) -> None:
    x = draw(2, 2, 3, 5, 7)

    def element(p: tuple[int, ...]) -> float:
        cells = [
            range(i * n // o, math.ceil((i + 1) * n / o))
            for i, n, o in zip(p[2:], x.shape[2:], size, strict=True)
        ]
        box = [float(x[p[:2] + q]) for q in itertools.product(*cells)]
        return sum(box) / len(box)

    y = golden("adaptive_avg_pool_3d")(x=x, output_size=size)
    assert_matches(y, tabulate([2, 2, *size], element))


def test_add_rms_norm_dynamic_quant() -> None:
    (x1, x2), gamma = draws(2, 2, 3, 9), draw(9)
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


@pytest.mark.parametrize(
    ("mode", "pads", "before", "size"),
    [
        ("SAME", [5, 5, 5, 5], (0, 2), (4, 7)),
        ("VALID", [0, 0, 0, 0], (0, 0), (3, 3)),
        ("EXPLICIT", [2, 0, 1, 3], (2, 1), (4, 7)),
    ],
)
def test_dilation_2d(
    mode: str, pads: list[int], before: tuple[int, int], size: tuple[int, int]
) -> None:
    x, taps = draw(2, 8, 7, 2), draw(3, 3, 2)
    taps[2, 2, 0] = INF

    def element(position: tuple[int, ...]) -> float:
        n, i, j, c = position
        sums = []
        for a, b in positions((3, 3)):
            row, column = i * 2 + a - before[0], j + b * 2 - before[1]
            pixel = float(x[n, row, column, c]) if 0 <= row < 8 and 0 <= column < 7 else -INF
            sums.append(pixel + float(taps[a, b, c]))
        return NAN if any(map(math.isnan, sums)) else max(sums)

    expected = tabulate((2, *size, 2), element)
    attrs = {"strides": [1, 2, 1, 1], "rates": [1, 1, 2, 1], "pads": pads, "ceil_mode": True}
    # The helper cannot compare arguments that are text.
    dilate = hook("dilation_2d", "dilation_2d")
    assert_matches(dilate(x=x, filter=taps, padding_mode=mode, **attrs), expected)
    planes = x.permute(0, 3, 1, 2), taps.permute(2, 0, 1)
    y = dilate(*planes, padding_mode=mode, data_format="NCHW", **attrs)
    assert_matches(y, expected.permute(0, 3, 1, 2))


@pytest.mark.parametrize(("length", "has_state"), [(1, True), (3, False), (6, True)])
def test_engram_gate_fusion(length: int, has_state: bool) -> None:
    (keys, hidden), value = draws(2, 2, length, 2, 3), draw(2, length, 3)
    (w1, w2, w3), taps, state = draws(3, 2, 3), draw(6, 1, 3), draw(2, 6, 4)
    # One score is zero, and one is below the floor.
    keys[0, 0, 0], keys[1, 0, 0] = 0, 1e-9
    timelines, gated = (state * has_state).tolist(), {}
    for b, step, h in positions((2, length, 2)):
        key = rms(keys[b, step, h].tolist(), w1[h].tolist(), 0.25)
        query = rms(hidden[b, step, h].tolist(), w2[h].tolist(), 0.25)
        r = sum(key[d] * query[d] for d in range(3)) / math.sqrt(3)
        gate = 1 / (1 + math.exp(-math.copysign(max(abs(r), 1e-6) ** 0.5, r))) if r else 0.5
        gated[b, step, h] = (gate * value[b, step]).tolist()
        for d, z in enumerate(rms(gated[b, step, h], w3[h].tolist(), 0.25)):
            timelines[b][h * 3 + d].append(z)

    def element(position: tuple[int, ...]) -> float:
        b, step, h, d = position
        c = h * 3 + d
        mixed = sum(float(taps[c, 0, k]) * timelines[b][c][step + 2 * k] for k in range(3))
        return gated[b, step, h][d] + silu(mixed)

    output, new_state = golden("engram_gate_fusion")(
        keys=keys,
        hidden_states=hidden,
        value=value,
        norm1_weight=w1,
        norm2_weight=w2,
        conv_norm_weight=w3,
        conv_weight=taps,
        conv_state=state if has_state else None,
        hc_mult=2,
        hidden_size=3,
        kernel_size=3,
        dilation=2,
        norm_eps=0.25,
    )
    assert_matches(output, tabulate(keys.shape, element))
    assert_matches(new_state, doubles(timelines)[..., -4:])


@pytest.mark.parametrize(("batch", "steps"), [(1, 1), (2, 4)])
def test_mhc_sinkhorn(batch: int, steps: int) -> None:
    comb, eps = draw(batch, 3, 3), 0.01
    y = golden("mhc_sinkhorn")(comb=comb, iter_step=steps, eps=eps)
    for logits, result in zip(comb.tolist(), y, strict=True):
        m = [[p + eps for p in softmax(row)] for row in logits]
        for step in range(steps):
            if step:
                m = [[value / (sum(row) + eps) for value in row] for row in m]
            m = [[row[j] / (sum(other[j] for other in m) + eps) for j in range(3)] for row in m]
        assert_matches(result, doubles(m))


@pytest.mark.parametrize("mode", range(4))
def test_moe_finalize_routing(mode: int) -> None:
    rows, (skip1, skip2), bias, scales = draw(6, 4), draws(2, 3, 4), draw(2, 4), draw(3, 2)
    sources = [3, -1, 0, 1, -1, 4] if mode % 2 else [3, 5, 0, 1, 2, 4]
    experts = [[1, 0], [2, 1], [0, -1]]
    rows[5] = INF

    def element(position: tuple[int, ...]) -> float:
        i, h = position
        total = float(skip1[i, h] + skip2[i, h])
        for k, expert in enumerate(experts[i]):
            if (j := sources[k * 3 + i if mode < 2 else i * 2 + k]) != -1:
                offset = bias[expert, h] if expert in (0, 1) else 0
                total += float(scales[i, k] * (rows[j, h] + offset))
        return total

    out = golden("moe_finalize_routing")(
        expanded_permuted_rows=rows.view(2, 3, 4) if mode % 2 else rows,
        expanded_src_to_dst_row=int32(sources),
        skip1=skip1,
        skip2=skip2,
        bias=bias,
        scales=scales,
        expert_for_source_row=int32(experts),
        drop_pad_mode=mode,
    )
    assert_matches(out, tabulate((3, 4), element))


def test_moe_finalize_routing_without_options_permutes() -> None:
    out = golden("moe_finalize_routing")(
        expanded_permuted_rows=doubles([[1], [2], [3]]), expanded_src_to_dst_row=int32([2, 0, 1])
    )
    assert_matches(out, doubles([[3], [1], [2]]))


def test_moe_finalize_routing_accumulates_in_float32() -> None:
    out = golden("moe_finalize_routing")(
        expanded_permuted_rows=torch.tensor([[256], [1], [1]]).bfloat16(),
        expanded_src_to_dst_row=int32([0, 1, 2]),
        scales=torch.ones(1, 3),
    )
    assert_matches(out, torch.tensor([[258]]).bfloat16())


@pytest.mark.parametrize(("mode", "shape"), [(0, [64]), (1, [4, 5]), (2, [64]), (3, [8, 9])])
def test_moe_finalize_routing_maps_to_distinct_rows(mode: int, shape: list[int]) -> None:
    rows = draw(*shape, 2)
    same, sources, *_ = hook("moe_finalize_routing", "get_input")(
        rows, int32([0] * 64), drop_pad_mode=mode, skip2_exist=True
    )
    used = [row for row in sources.tolist() if row != -1]
    assert same is rows and sources.dtype == torch.int32 and len(sources) == 64
    assert len(set(used)) == len(used) and set(used) <= set(range(math.prod(shape)))
    assert (0 < len(used) < 64) if mode % 2 else (len(used) == 64 and used != sorted(used))


def test_moe_gating_top_k_softmax() -> None:
    x, finished = draw(2, 3, 5), torch.tensor([[0, 1, 0], [0, 0, 1]]).bool()
    y, experts, places = golden("moe_gating_top_k_softmax")(x=x, finished=finished, k=2)
    for r, p in enumerate(positions((2, 3))):
        chances = softmax(x[p].tolist())
        best = sorted(range(5), key=chances.__getitem__, reverse=True)[:2]
        assert_matches(y[p], doubles([chances[expert] for expert in best]))
        assert_matches(experts[p], int32([5, 5] if finished[p] else best))
        assert_matches(places[p], int32([r, 6 + r]))


@pytest.mark.parametrize("has_scales", [True, False])
def test_moe_re_routing(has_scales: bool) -> None:
    counts, tokens, scales = [[1, 2, 3], [4, 1, 2]], draw(13, 2), draw(13).float()
    labels = [(e, r) for r, e in positions((2, 3)) for _ in range(counts[r][e])]
    order = sorted(range(13), key=labels.__getitem__)
    moved, moved_scales, sources, totals = golden("moe_re_routing")(
        tokens=tokens,
        expert_token_num_per_rank=int32(counts),
        per_token_scales=scales if has_scales else None,
    )
    assert_matches(moved, tokens[order])
    assert_matches(moved_scales, scales[order] if has_scales else torch.zeros(13))
    assert_matches(sources, int32(order))
    assert_matches(totals, torch.tensor([5, 3, 5]))


def test_moe_re_routing_gives_the_remainder_to_the_last_block() -> None:
    _, counts, _ = hook("moe_re_routing", "get_input")(draw(11, 2), int32([[0, 0], [0, 0]]))
    assert_matches(counts, int32([[2, 2], [2, 5]]))


def overlap(a: Sequence[float], b: Sequence[float]) -> float:
    shared = math.prod(max(min(a[i + 2], b[i + 2]) - max(a[i], b[i]), 0) for i in (0, 1))
    areas = sum((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b))
    return shared / (areas - shared + 1e-6)


@pytest.mark.parametrize(("threshold", "scale"), [(0.1, 1), (0.5, 1), (0.3, 0.001)])
def test_nms(threshold: float, scale: float) -> None:
    boxes, scores = hook("nms", "get_input")(draw(200, 4) * scale, torch.zeros(200), threshold)
    assert (boxes[:, :2] < boxes[:, 2:]).all() and len(set(scores.tolist())) == 200
    corners, kept = boxes.tolist(), []
    for box in sorted(range(200), key=scores.tolist().__getitem__, reverse=True):
        if all(overlap(corners[box], corners[other]) <= threshold for other in kept):
            kept.append(box)
    assert 1 < len(kept) < 200
    assert golden("nms")(boxes=boxes, scores=scores, iou_threshold=threshold).tolist() == kept


def test_nms_keeps_equality_and_suppresses_nan() -> None:
    boxes = doubles([[0, 0, 2, 1], [0, 0, 1, 1], [NAN, 5, 6, 6]])
    kept = golden("nms")(boxes=boxes, scores=doubles([3, 2, 1]), iou_threshold=1 / (2 + 1e-6))
    assert kept.tolist() == [0, 1]


def test_nms_inputs_have_no_pair_at_the_threshold() -> None:
    # The first and the last box fall in different blocks.
    drawn = torch.tensor([[20.0, 10, 0, 0], *[[50, 50, 60, 60]] * 99, [0, 0, 10, 10]])
    boxes, _ = hook("nms", "get_input")(drawn, torch.zeros(101), 0.5)
    assert abs(overlap(boxes[0].tolist(), boxes[-1].tolist()) - 0.5) > 1e-5
    assert_matches(boxes[1:], drawn[1:])


@pytest.mark.parametrize("aligned", [True, False])
@pytest.mark.parametrize("ratio", [-1, 2])
def test_roi_align(aligned: bool, ratio: int) -> None:
    x = draw(2, 2, 6, 7)
    x[0, 1, 1, 1] = INF
    # Ordinary, partly outside, smaller than a pixel, and empty on a pixel beside the infinity.
    boxes = [[1, 1.3, 0.4, 11, 9], [0, -7, -5, 19, 16], [1, 4, 4, 4.5, 4.2], [0, 1, 1, 1, 1]]

    def samples(ends: list[float], cells: int, cell: int) -> list[float]:
        start, end = (corner / 2 - aligned / 2 for corner in ends)
        size = (end - start if aligned else max(end - start, 1)) / cells
        count = ratio if ratio > 0 else math.ceil(size)
        return [start + (cell + (s + 0.5) / count) * size for s in range(count)]

    def neighbours(position: float, extent: int) -> list[tuple[int, float]]:
        if not -1 <= position <= extent:
            return []
        below, fraction = divmod(min(max(position, 0), extent - 1), 1)
        return [(int(below), 1 - fraction), (min(int(below) + 1, extent - 1), fraction)]

    def element(position: tuple[int, ...]) -> float:
        r, c, i, j = position
        points = list(
            itertools.product(samples(boxes[r][2::2], 2, i), samples(boxes[r][1::2], 3, j))
        )
        return sum(
            float(x[int(boxes[r][0]), c, row, column]) * down * across
            for p, q in points
            for (row, down), (column, across) in itertools.product(
                neighbours(p, 6), neighbours(q, 7)
            )
        ) / max(len(points), 1)

    attrs = {"outputHeight": 2, "outputWidth": 3, "spatial_scale": 0.5, "sampling_ratio": ratio}
    expected, pool = tabulate((4, 2, 2, 3), element), golden("roi_align")
    assert_matches(pool(x=x, boxes=doubles(boxes), aligned=aligned, **attrs), expected)
    narrow = pool(x=x.float(), boxes=doubles(boxes).float(), aligned=aligned, **attrs)
    torch.testing.assert_close(narrow, expected.float(), equal_nan=True)


def test_roi_align_boxes_lie_inside_their_images() -> None:
    x = draw(3, 1, 11, 21)
    same, boxes = hook("roi_align", "get_input")(x, draw(99, 5), spatial_scale=0.25)
    start, end = (boxes[:, 1:] / doubles([80, 40, 80, 40])).split(2, 1)
    assert same is x and boxes.dtype == x.dtype and set(boxes[:, 0].tolist()) == {0, 1, 2}
    assert ((start >= 0) & (start <= 0.5) & (end - start >= 0.1) & (end - start <= 0.5)).all()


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


@pytest.mark.parametrize(
    ("task", "arguments", "message"),
    [
        ("dequant_swiglu_quant", [int32([[1, 2]]), draw(1, 2)], "needs both"),
        ("dequant_swiglu_quant", [draw(1, 2), draw(1, 2)], "takes neither"),
        (
            "dilation_2d",
            [draw(1, 3, 3, 1), draw(3, 3, 1), *[[1] * 4] * 2, "VALID", [1] * 4],
            "no pad",
        ),
        ("mhc_sinkhorn", [draw(1, 2, 2), 0], "at least 1"),
        ("moe_finalize_routing", [draw(1, 2), int32([0]), None, None, draw(1, 2)], "bias needs"),
        ("moe_re_routing", [draw(1, 2), int32([[1]]), None, 0], "are valid"),
    ],
)
def test_invalid_arguments_are_refused(task: str, arguments: list[Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        hook(task, task)(*arguments)
