"""Reductions and normalisations: each golden against a plain statement of its meaning."""

import math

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
    line,
    moved,
    positions,
    rms,
    several,
    silu,
    softmax,
    tabulate,
)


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


@pytest.mark.parametrize(("length", "has_state"), [(1, True), (3, False), (6, True)])
def test_engram_gate_fusion(length: int, has_state: bool) -> None:
    (keys, hidden), value = several(2, 2, length, 2, 3), draw(2, length, 3)
    (w1, w2, w3), taps, state = several(3, 2, 3), draw(6, 1, 3), draw(2, 6, 4)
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
