"""Real traces, counted by the C++ side, against closed forms."""

import json
import os
import subprocess
import sys
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
import torch
from torch.nn import functional, grad

from kernel_eval.worker import tracing

BUILD = Path(os.environ.get("KERNEL_BENCH_BUILD_DIR", Path(__file__).parents[2] / "build/dev"))


@pytest.fixture(autouse=True)
def seed() -> None:
    torch.manual_seed(1)


def count(function: Callable[..., Any], *arguments: Any) -> Any:
    keywords = {f"argument{i}": argument for i, argument in enumerate(arguments)}
    trace = tracing.trace(lambda **given: function(*given.values()), keywords)
    text = json.dumps(trace, allow_nan=False)
    assert len(text) < 8_000_000
    return json.loads(subprocess.check_output([BUILD / "work_driver"], input=text, text=True))


def rand(*shape: int, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    return (
        (100 * torch.rand(shape)).to(dtype) if dtype == torch.int8 else torch.rand(shape).to(dtype)
    )


def spanning(span: int, *shape: int) -> torch.Tensor:
    index = torch.randint(span, shape)
    index.view(-1)[:2] = torch.tensor([0, span - 1])
    return index


def distinct(draws: int, span: int) -> float:
    return span * (1 - (1 - 1 / span) ** draws)


@pytest.mark.parametrize(
    ("function", "elements"),
    [
        (lambda x, y: x.exp(), 2 * 48),
        (lambda x, y: (y.exp(), x + 1)[1], 2 * 48),
        (lambda x, y: x + torch.ones_like(y), 2 * 48),
        (lambda x, y: x * x + y[0].expand(6, 8), 2 * 48 + 8),
        (lambda x, y: x.t(), 2 * 48),
        (lambda x, y: x[::2, 1:4], 2 * 9),
        (lambda x, y: x.double().exp()[:2].float(), 2 * 16),
        (lambda x, y: torch.mul(*x.double().chunk(2, -1)).float(), 48 + 24),
        (lambda x, y: x[:, ::2] + x[:, 1::2], 48 + 24),
        (lambda x, y: x[1:] - x[:-1], 2 * 40),
        (lambda x, y: torch.cat([x, y])[:6].clone(), 48),
        (lambda x, y: torch.cat([x, y]), 4 * 48),
        (lambda x, y: x.sum(1), 48 + 6),
        (lambda x, y: x.topk(2).values, 48 + 12),
        (lambda x, y: x.sort().indices, 3 * 48),
        (lambda x, y: x.unfold(1, 4, 2).amax(-1), 48 + 18),
        (lambda x, y: [x.norm(), y.softmax(0)], 3 * 48 + 1),
        (lambda x, y: torch.add(x, 1, out=y.clone()), 2 * 48),
        (lambda x, y: functional.rms_norm(x, [8], y[0]), 2 * 48 + 8),
        (lambda x, y: functional.max_pool2d(x[None], 1, 2), 2 * 12),
        (lambda x, y: functional.interpolate(x[None, None], (1, 2), mode="bilinear"), 3 + 2),
        (lambda x, y: torch.linalg.pinv(x), 48),
    ],
)
def test_only_needed_bytes_count(function: Callable[..., Any], elements: int) -> None:
    assert count(function, rand(6, 8), rand(6, 8))["bytes"] == pytest.approx(4 * elements)


def test_elementwise_work_leaves_out_casts_and_constants() -> None:
    work = count(lambda xs: [(2 * x.float() + 1).exp().half() for x in xs], [rand(10).half()])
    assert work == {"matrix": {}, "vector": 5, "bytes": 40}
    assert count(lambda xs: (xs[0] * xs[1]).sum(), [rand(10), rand(10)])["vector"] == 19


def test_slices_written_in_a_loop_add_up_and_overwritten_ones_do_not() -> None:
    def grouped(x: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        y = x[:, :5].exp()
        for group in (0, 2):
            y[2 * group : 2 * group + 2] = x[2 * group : 2 * group + 2] @ weights[group]
        return y

    work = count(grouped, rand(6, 8), rand(3, 8, 5))
    assert work["matrix"] == {"float32": 2 * 4 * 8 * 5}
    assert work["vector"] == pytest.approx(2 * 5)
    assert work["bytes"] == 4 * (4 * 8 + 2 * 8 * 5 + 6 * 5)


@pytest.mark.parametrize(
    ("left", "right", "rate"),
    [
        (torch.float32, torch.float32, "float32"),
        (torch.bfloat16, torch.bfloat16, "bfloat16"),
        (torch.int8, torch.int8, "int8"),
        (torch.float16, torch.int8, "float16"),
    ],
)
def test_matmul_has_the_rate_of_its_inputs(
    left: torch.dtype, right: torch.dtype, rate: str
) -> None:
    a, b = rand(2, 3, 5, dtype=left), rand(5, 7, dtype=right)
    work = count(lambda a, b, scale: a.double() @ (b * scale).double(), a, b, rand(7))
    assert work["matrix"] == {rate: 2 * 6 * 5 * 7}
    assert work["bytes"] == a.nbytes + b.nbytes + 4 * 7 + 8 * 6 * 7


@pytest.mark.parametrize(
    "options",
    [{}, {"padding": 2}, {"stride": 2, "padding": 1}, {"dilation": 3, "padding": 3}, {"groups": 2}],
)
def test_convolutions_do_not_multiply_padding(options: dict[str, Any]) -> None:
    x, weight = rand(2, 4, 9, 8), rand(6, 4 // options.get("groups", 1), 3, 2)
    # With all ones, each output is its number of real multiplications.
    y = functional.conv2d(torch.ones_like(x), torch.ones_like(weight), **options)
    work = count(lambda x, w: functional.conv2d(x, w, **options), x, weight)
    assert work["matrix"] == {"float32": 2 * y.sum().item()}
    assert work["bytes"] == x.nbytes + weight.nbytes + y.nbytes
    for function, other in [
        (lambda g, x: grad.conv2d_weight(x, weight.shape, g, **options), x),
        (lambda g, w: grad.conv2d_input(x.shape, w, g, **options), weight),
    ]:
        assert count(function, y, other)["matrix"] == work["matrix"]
    z = functional.conv_transpose2d(torch.ones_like(y), torch.ones_like(weight), **options)
    work = count(lambda y, w: functional.conv_transpose2d(y, w, **options), y, weight)
    assert work["matrix"] == {"float32": 2 * z.sum().item()}


def test_a_strided_pointwise_convolution_skips_input() -> None:
    work = count(lambda x, w: functional.conv2d(x, w, stride=2), rand(1, 3, 8, 8), rand(5, 3, 1, 1))
    assert work["bytes"] == 4 * (3 * 16 + 15 + 5 * 16)


def test_padding_by_hand_is_not_multiplied_either() -> None:
    def filled(x: torch.Tensor, weight: torch.Tensor, width: int) -> torch.Tensor:
        padded = torch.zeros(3, width)
        for column in range(4):
            padded[:, column] = x[:, column]
        return padded @ weight[:width]

    x, weight = rand(3, 4), rand(8, 5)
    expected = {"float32": pytest.approx(2 * 3 * 4 * 5)}
    assert count(filled, x, weight, 4)["matrix"] == expected
    assert count(filled, x, weight, 8)["matrix"] == expected
    assert count(lambda x, w: functional.pad(x, (0, 4)) @ w, x, weight)["matrix"] == expected


ABOVE = torch.ones(8, 8, dtype=torch.bool).triu(1)
sdpa = functional.scaled_dot_product_attention


@pytest.mark.parametrize(
    ("attend", "pairs"),
    [
        (sdpa, 64),
        (lambda q, k, v: sdpa(q, k, v, is_causal=True), 36),
        (lambda q, k, v: sdpa(q, k, v, attn_mask=~ABOVE), 36),
        (lambda q, k, v: (q @ k.mT).softmax(-1) @ v, 64),
        (lambda q, k, v: (q @ k.mT / 2).masked_fill(ABOVE, -torch.inf).softmax(-1) @ v, 36),
        (lambda q, k, v: torch.where(ABOVE, -torch.inf, q @ k.mT).softmax(-1) @ v, 36),
        (lambda q, k, v: (q @ k.mT + ABOVE * -1e9).softmax(-1) @ v, 36),
        (lambda q, k, v: (q @ k.mT).tril() @ v, 36),
    ],
)
def test_attention_counts_visible_pairs(attend: Callable[..., Any], pairs: int) -> None:
    work = count(attend, *(rand(2, 3, 8, 16) for _ in "qkv"))
    assert work["matrix"] == {"float32": pytest.approx(2 * 3 * pairs * 4 * 16)}


def test_values_that_repeat_the_keys_are_read_once() -> None:
    key = rand(4, 8)
    assert count(lambda k, v: k.sum() + v.sum(), key, key[:, :6].clone())["bytes"] == 4 * 33
    assert count(torch.add, torch.zeros(5), torch.zeros(5))["bytes"] == 4 * 15


@pytest.mark.parametrize(("layer", "gates"), [(torch.lstm, 4), (torch.gru, 3)])
def test_recurrent_layers(layer: Callable[..., Any], gates: int) -> None:
    def run(x: torch.Tensor, state: torch.Tensor, weights: list[torch.Tensor]) -> Any:
        states = [state, state] if gates == 4 else state
        return layer(x, states, weights, False, 1, 0.0, False, False, False)

    work = count(run, rand(5, 2, 6), rand(1, 2, 4), [rand(gates * 4, 6), rand(gates * 4, 4)])
    assert work["matrix"] == {"float32": pytest.approx(2 * 5 * 2 * gates * 4 * (6 + 4))}


@pytest.mark.parametrize(
    "look_up",
    [
        lambda x, i: x[i],
        lambda x, i: x.double()[i].float(),
        lambda x, i: x.index_select(0, i),
        lambda x, i: functional.embedding(i, x),
        lambda x, i: x.gather(0, i[:, None].expand(-1, 8)),
        lambda x, i: x[i[:, None], torch.arange(1)].expand(-1, 8) + x[i],
    ],
)
def test_a_gather_reads_the_expected_rows(look_up: Callable[..., Any]) -> None:
    work = count(look_up, rand(1000, 8), spanning(50, 40))
    assert work["bytes"] == pytest.approx(32 * distinct(40, 50) + 8 * 40 + 32 * 40)


def test_a_scatter_skips_what_it_overwrites() -> None:
    data = rand(20, 3), spanning(20, 10, 3), rand(10, 3)
    adding = count(lambda x, i, u: x.scatter_add(0, i, u), *data)
    assert adding["bytes"] == 4 * 60 + 8 * 30 + 4 * 30 + 4 * 60
    writing = count(lambda x, i, u: x.clone().scatter_(0, i, u), *data)
    assert writing["bytes"] == pytest.approx(4 * 30 + 8 * 30 + 12 * distinct(10, 20) + 4 * 60)


def test_cross_entropy_skips_ignored_rows() -> None:
    work = count(functional.cross_entropy, rand(4, 10), torch.tensor([1, -100, 3, 0]))
    assert work["bytes"] == 4 * 30 + 8 * 4 + 4


def test_a_long_loop_stays_small_and_below_its_work() -> None:
    def loop(x: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
        for _ in range(100_000):
            x = torch.mm(x, weight)
        return x

    work = count(loop, rand(2, 2), torch.eye(2))
    assert 16 * 10_000 < work["matrix"]["float32"] <= 16 * 100_000


def test_intermediates_are_freed() -> None:
    def golden(x: torch.Tensor) -> torch.Tensor:
        storage = weakref.ref((x + 1).untyped_storage())
        assert storage() is None
        return x

    tracing.trace(golden, {"x": rand(4)})


def test_tracing_does_not_import_the_compiler() -> None:
    script = """
import sys, torch
from kernel_eval.worker.tracing import trace
trace(lambda x: x @ x, {"x": torch.ones(2, 2)})
assert "torch._dynamo" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_matmul_rates_cover_the_dtypes_of_contractions() -> None:
    rates = tracing.matmul_rates()
    assert all(rates[name] > 0 for name in ("float32", "float16", "bfloat16", "int8"))
