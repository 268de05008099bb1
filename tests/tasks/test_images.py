"""Pooling, resampling and detection: each golden against a plain statement of its meaning."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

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
    hook,
    positions,
    tabulate,
)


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
