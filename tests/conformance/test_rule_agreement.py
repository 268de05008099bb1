"""Checks the C++ checkers and casts against PyTorch, on every SIMD target of this host."""

import itertools
import json
import math
import os
import random
import runpy
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
import torch

ROOT = Path(__file__).resolve().parents[2]
DRIVER = Path(os.environ.get("KERNEL_BENCH_BUILD_DIR", ROOT / "build/dev")) / "check_driver"
RULE = os.environ.get("KERNEL_BENCH_ACCURACY_RULE")

Request = dict[str, Any]
Rule = Callable[[Request], bool]


@dataclass(frozen=True)
class Bounds:
    threshold: float
    small: float
    small_error: float
    cancellation: float


BOUNDS = {
    torch.float16: Bounds(2**-10, 2**-11, 2**-16, 2**-5),
    torch.bfloat16: Bounds(2**-7, 2**-8, 2**-16, 2**-3),
    torch.float32: Bounds(2**-13, 2**-14, 2**-30, 2**-8),
    torch.float64: Bounds(2**-13, 2**-14, 2**-30, 2**-8),
    torch.float8_e4m3fn: Bounds(2**-3, 2**-4, 2**-6, 2**-1),
    torch.float8_e5m2: Bounds(2**-2, 2**-3, 2**-5, 1),
}
SIGNED = [torch.int8, torch.int16, torch.int32, torch.int64]
UNSIGNED = [torch.uint8, torch.uint16, torch.uint32, torch.uint64]


def name_of(dtype: torch.dtype) -> str:
    return str(dtype).removeprefix("torch.")


def assert_answers(directory: Path, cases: list[tuple[Request, bool]]) -> list[dict[str, Any]]:
    """Runs the driver, expects each verdict on each target, and returns one target's answers."""
    with (directory / "tensors").open("wb") as file:

        def store(tensor: torch.Tensor) -> dict[str, object]:
            offset = file.seek(-file.tell() % 16, os.SEEK_CUR)
            file.write(tensor.flatten().view(torch.uint8).numpy().tobytes())
            return {"dtype": name_of(tensor.dtype), "shape": tensor.shape, "offset": offset}

        requests = json.dumps([request for request, _ in cases], default=store)
    (directory / "requests").write_text(requests)
    command = [DRIVER, directory / "requests", directory / "tensors"]
    by_target: dict[str, list[dict[str, Any]]] = json.loads(subprocess.check_output(command))
    for target, answers in by_target.items():
        for number, ((request, passes), answer) in enumerate(zip(cases, answers, strict=True)):
            assert answer["passed"] == passes, (target, number, answer, request)
            if "checker" in request:
                assert answer["has_worst"] == bool(answer["cause"]) == (not passes)
                assert answer["native_calls"] <= 1
    return next(iter(by_target.values()))


class Output:
    """A right output, in float64, for the flaws below to spoil."""

    def __init__(self, dtype: torch.dtype, rng: random.Random) -> None:
        self.dtype, self.rng, self.bounds = dtype, rng, BOUNDS[dtype]
        self.threshold = rng.choice([None, None, None, 0.003, 0.05])
        self.t = self.threshold or self.bounds.threshold
        # Whole vectors take the float32 path, and the rest the float64 one.
        self.count = rng.choice([16, 48, 256, 2048 + 37])
        sizes = [self.bounds.small, self.bounds.cancellation, 2.0, 40.0]
        scales = torch.tensor(rng.sample(sizes, rng.randint(1, 4)), dtype=torch.float64)
        truth = torch.randn(self.count) * scales[torch.randint(len(scales), (self.count,))]
        self.truth = truth.to(dtype).double()
        self.actual, self.native = self.truth.clone(), self.truth.clone()

    def near_one(self) -> float:
        return 1 + self.rng.choice([-1, 1]) * self.rng.choice([0, 1e-7, 1e-4, 0.02, 0.2, 0.6])

    def some(self, most: int = 5) -> list[int]:
        return self.rng.sample(range(self.count), self.rng.randint(1, most))

    def plant(self, truth: float, distance: float) -> None:
        """Makes about twice as many errors in the output as in the native result."""
        native_errors = self.rng.randint(0, 3)
        errors = max(1, 2 * native_errors + self.rng.choice([-1, 0, 1, 2, 3]))
        where = self.rng.sample(range(self.count), errors + native_errors)
        self.truth[where] = self.actual[where] = self.native[where] = truth
        self.actual[where[:errors]] += distance * self.near_one()
        self.native[where[errors:]] -= distance * self.rng.choice([self.near_one(), 1.5])


def small_errors(output: Output) -> None:
    bounds = output.bounds
    truth = output.rng.choice([0, -(2**-60), bounds.small_error, bounds.small * output.near_one()])
    output.plant(truth, bounds.small_error * output.rng.choice([1, 1, 8, 64]))


def cancellation_errors(output: Output) -> None:
    truth = output.bounds.cancellation * output.rng.choice([0.3, output.near_one()])
    output.plant(truth, 10 * output.t * (truth + 1e-7) * output.rng.choice([1, -1, -2]))


def normal_errors(output: Output) -> None:
    truth = output.rng.choice([1.0, -3.0, 24.0])
    output.plant(truth, 10 * output.t * (abs(truth) + 1e-7) * output.rng.choice([1, 2]))


def drift(output: Output) -> None:
    native = output.t * output.rng.choice([0, 0, 1, 2])
    output.actual *= 1 + max(output.t, 2 * native) * output.near_one()
    output.native *= 1 - native


def one_large_error(output: Output) -> None:
    where, elsewhere = output.rng.sample(range(output.count), 2)
    output.truth[[where, elsewhere]] = 0
    output.actual[elsewhere] = output.native[where] = 0
    output.native[elsewhere] = output.rng.choice([0, 0, 4])
    by_scale = 10 * output.t * float(output.truth.nan_to_num(0, 0, 0).abs().max())
    cap = max(output.bounds.cancellation, by_scale, 10 * float(output.native[elsewhere]))
    output.actual[where] = cap * output.near_one()


def special_values(output: Output) -> None:
    largest = torch.finfo(output.dtype).max
    values = [math.nan, math.inf, -math.inf, largest, -largest]
    for where in output.some(3):
        value = output.rng.choice(values)
        for tensor in (output.truth, output.actual, output.native):
            tensor[where] = value if output.rng.random() < 0.8 else output.rng.choice([*values, 0])


def mostly_nan(output: Output) -> None:
    where = torch.rand(output.count) < output.rng.choice([0.5, 1])
    output.truth[where] = output.actual[where] = output.native[where] = math.nan


FLAWS = [
    small_errors,
    cancellation_errors,
    normal_errors,
    drift,
    one_large_error,
    special_values,
    mostly_nan,
]


def float_requests(dtype: torch.dtype, count: int) -> Iterator[Request]:
    rng = random.Random(name_of(dtype))
    torch.manual_seed(1)
    for _ in range(count):
        output = Output(dtype, rng)
        for flaw in rng.sample(FLAWS, rng.randint(1, 3)):
            flaw(output)
        threshold = 0 if rng.random() < 0.02 else output.threshold
        request = {
            "checker": "relative_error",
            "actual": output.actual.to(dtype),
            "truth": output.truth.to(dtype),
            "thresholds": {} if threshold is None else {name_of(dtype): threshold},
        }
        if rng.random() < 0.85:
            request["native"] = output.native.to(rng.choice([dtype, dtype, dtype, torch.float64]))
        yield request


def integer_requests(count: int) -> Iterator[Request]:
    rng = random.Random(2)
    torch.manual_seed(2)
    for _ in range(count):
        dtype = rng.choice([*SIGNED, torch.uint8])
        limits = torch.iinfo(dtype)
        truth = torch.randint(limits.min, limits.max, (rng.choice([1, 40, 700]),))
        truth[0] = rng.choice([limits.min, limits.max, 0])
        actual = truth.clone()
        actual[rng.choice([0, -1])] += rng.choice([-2, -1, 0, 1, 2])
        yield {
            "checker": "relative_error",
            "actual": actual.to(dtype),
            "truth": truth.to(rng.choice([dtype, torch.int64])),
            "thresholds": {name_of(dtype): rng.choice([0, 0.5, 1, 2])},
        }


@pytest.fixture(scope="module")
def rule() -> Rule:
    if RULE is None:
        pytest.skip("KERNEL_BENCH_ACCURACY_RULE does not name an accuracy_rule.py")
    passes = runpy.run_path(RULE)["passes"]

    def verdict(request: Request) -> bool:
        threshold = next(iter(request["thresholds"].values()), None)
        return bool(passes(request["actual"], request["truth"], request.get("native"), threshold))

    return verdict


def is_tie(request: Request, rule: Rule) -> bool:
    """Whether the mean error is so close to twice the native one that the order of sums decides."""
    if "native" not in request:
        return False
    truth, native = request["truth"].double(), request["native"].double()
    nudge = (native - truth).nan_to_num(0, 0, 0) * 1e-12
    nudge[truth.abs() < BOUNDS[request["truth"].dtype].small] = 0
    return rule({**request, "native": native + nudge}) != rule(
        {**request, "native": native - nudge}
    )


@pytest.mark.parametrize("dtype", BOUNDS, ids=name_of)
def test_floats_agree_with_the_rule(dtype: torch.dtype, rule: Rule, tmp_path: Path) -> None:
    requests = [request for request in float_requests(dtype, 900) if not is_tie(request, rule)]
    assert len(requests) > 875
    answers = assert_answers(tmp_path, [(request, rule(request)) for request in requests])
    causes = "\n".join(answer["cause"] for answer in answers)
    for clause in ["NaN", "near zero", "normal size have", "mean", "times the most", "bits"]:
        assert clause in causes
    assert "cancellation" in causes or dtype.itemsize == 1
    assert any(answer["passed"] and answer["native_calls"] for answer in answers)
    assert 0.2 < sum(answer["passed"] for answer in answers) / len(answers) < 0.8


def test_integers_agree_with_the_rule(rule: Rule, tmp_path: Path) -> None:
    answers = assert_answers(
        tmp_path, [(request, rule(request)) for request in integer_requests(400)]
    )
    assert {answer["passed"] for answer in answers} == {False, True}


@pytest.mark.parametrize("dtype", list(BOUNDS)[:4], ids=name_of)
def test_allclose_agrees_with_pytorch(dtype: torch.dtype, tmp_path: Path) -> None:
    rng = random.Random(3)
    torch.manual_seed(3)
    tolerance = 1e-4 if dtype == torch.float32 else 1e-2
    cases = []
    for _ in range(600):
        truth = (torch.randn(rng.choice([3, 35])) * rng.choice([0.01, 1, 100])).to(dtype)
        truth[1] = rng.choice([0, math.nan, math.inf])
        atol = tolerance * min(1, float(truth.nan_to_num(0, 0, 0).abs().max()))
        actual, where = truth.double().clone(), rng.choice([0, 1, -1])
        factor = rng.choice([-1, 1]) * (1 + rng.gauss(0, rng.choice([1e-3, 0.05])))
        actual[where] += (atol + tolerance * actual[where].abs()) * factor
        actual = actual.to(dtype)
        request = {"checker": "allclose", "actual": actual, "truth": truth, "thresholds": {}}
        cases.append((request, torch.allclose(actual, truth, tolerance, atol, equal_nan=True)))
    assert {answer["passed"] for answer in assert_answers(tmp_path, cases)} == {False, True}


def cast_sources(dtype: torch.dtype) -> torch.Tensor:
    """Every pattern of a short dtype; for a long one, random ones and the ties of the short."""
    patterns = torch.arange(-(2**15), 2**15, dtype=torch.int16)
    if dtype.itemsize == 1:
        return torch.arange(2 if dtype == torch.bool else 256).to(torch.uint8).view(dtype)
    if dtype.itemsize == 2:
        return patterns.view(dtype)
    noise = torch.randint(256, (5003 * dtype.itemsize,), dtype=torch.uint8).view(dtype)
    if not dtype.is_floating_point:
        return torch.cat([noise, patterns[::7].to(dtype)])
    halves = torch.cat([patterns.view(short).double() for short in (torch.half, torch.bfloat16)])
    ties = ((halves[1:] + halves[:-1]) / 2)[::5]
    nearby = [ties * (1 + offset) for offset in (0, 2**-23, -(2**-23), 2**-40)]
    return torch.cat([noise, torch.cat([halves[::2], *nearby, torch.tensor([65520.0])]).to(dtype)])


def test_casts_agree_with_pytorch(tmp_path: Path) -> None:
    torch.manual_seed(4)
    dtypes = [torch.bool, *SIGNED, *UNSIGNED, *BOUNDS]
    sources = {dtype: cast_sources(dtype) for dtype in dtypes}
    cases = []
    for origin, target in itertools.permutations(dtypes, 2):
        source = sources[origin]
        if origin.is_floating_point and target != torch.bool:
            # PyTorch leaves overflow to an integer undefined, and its NaN bits vary with the CPU.
            values = source.double()
            if target.is_floating_point:
                source = values[~values.isnan()].to(origin)
            else:
                limits = torch.iinfo(target)
                fits = (values >= float(limits.min)) & (values < float(limits.max))
                source = values[fits].to(origin)
        cases.append(({"cast": source, "expected": source.to(target)}, True))
    pairs = torch.randn(37, dtype=torch.complex128)
    cases.append(({"cast": pairs, "expected": pairs.to(torch.complex64)}, True))
    assert_answers(tmp_path, cases)
