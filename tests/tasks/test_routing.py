"""The routing of tokens to experts: each golden against a plain statement of its meaning."""

import math

import pytest
import torch
from goldens import (
    INF,
    NAN,
    assert_matches,
    doubles,
    draw,
    golden,
    hook,
    int32,
    positions,
    several,
    softmax,
    tabulate,
)


@pytest.mark.parametrize("mode", range(4))
def test_moe_finalize_routing(mode: int) -> None:
    rows, (skip1, skip2), bias, scales = draw(6, 4), several(2, 3, 4), draw(2, 4), draw(3, 2)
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


@pytest.mark.parametrize("k", [1, 2, 4])
def test_moe_gating_finds_the_largest_whatever_the_candidate_guessed(k: int) -> None:
    guesses = torch.tensor(list(positions([4] * k)))
    for row in [0.1, 0.4, 0.2, 0.3], [0.25, 0.5, 0.25, 0], [0.5, NAN, 0.25, 0.25]:
        values = doubles(row).expand(len(guesses), 4)
        largest = hook("moe_gating_top_k_softmax", "_largest")(values, guesses)
        assert_matches(largest, values.topk(k).values)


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
