"""Seeds, and the cache of truths that they make possible."""

import os
import stat

import pytest
from operators import Operator, Spy, submit

NAMES = ["kept", "golden_edited", "case_edited", "attr_edited", "helper_edited", "module_edited"]

# For an answer that is right to the bit, the cache need not hold the values.
INEXACT = "def op(x, k=1): return -x * (1 + 2**-20)"


def entries(cache):
    return [file for file in cache.rglob("*") if file.is_file()]


@pytest.fixture(scope="module")
def runs(shared_harness):
    """By label, the result of each run and what the goldens were called with in it."""
    harness, spy, runs = shared_harness, Spy(shared_harness), {}

    def operator(name, more="", body="pass", **case):
        golden = f"{spy.code}{more}\ndef op(x: Tensor, k=1): note({name!r}, x); {body}; return -x"
        return Operator(golden, INEXACT, cases=[case])

    def run(label, *flags):
        result = harness.check(submit(harness, table), *flags)
        assert result.status == 0, result.stdout + result.stderr
        runs[label] = result, spy.take()

    def write_helpers(text):
        for file in ["helper_edited/helper.py", "module_edited/library/late.py"]:
            (harness.tasks / file).parent.mkdir(parents=True, exist_ok=True)
            (harness.tasks / file).write_text(text)

    table = {name: operator(name) for name in NAMES}
    table["helper_edited"] = operator("helper_edited", "import helper")
    table["module_edited"] = operator("module_edited", body="import library.late")
    table["hooked"] = operator(
        "hooked",
        "import random, numpy\n"
        "def get_input(x):\n"
        "    return [torch.tensor([torch.rand(1).item(), random.random(), numpy.random.rand()])]",
    )
    table["exact"] = operator("exact")
    table["exact"].candidate = "def op(x, k): return -x"
    write_helpers("")
    run("first")
    table["golden_edited"] = operator("golden_edited", "unused = 1")
    table["case_edited"] = operator("case_edited", value_range=[-2, 2])
    table["attr_edited"] = operator("attr_edited", attrs={"k": 2})
    write_helpers("unused = 1")
    run("edited")
    harness.environment["OMP_NUM_THREADS"] = "2"
    run("more threads", "--operator", "kept")
    harness.environment["OMP_NUM_THREADS"] = "1"
    run("fresh", "--eval-seed", -1)
    run("public", "--eval-seed", 7, "--cache-size", 0)
    key = harness.path / "home/.local/state/kernel-bench/key"
    runs["key"] = key.read_text().strip(), stat.S_IMODE(key.stat().st_mode)
    runs["written"] = "".join(file.read_text() for file in entries(harness.reports))
    key.unlink()
    run("public again", "--eval-seed", 7, "--cache-dir", "another")
    return runs


def test_a_second_run_calls_only_the_goldens_that_edits_affect(runs):
    assert set(runs["first"][1]) == {*NAMES, "hooked", "exact"}
    assert set(runs["edited"][1]) - {"module_edited"} == set(NAMES[1:-1])


def test_a_module_that_the_golden_imports_when_called_is_part_of_the_key(runs):
    assert "module_edited" in runs["edited"][1]


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_the_thread_count_is_part_of_the_key(runs):
    assert "kept" in runs["more threads"][1]


def test_a_home_that_cannot_hold_the_key_is_explained(harness):
    harness.environment["HOME"] = os.devnull
    result = harness.check(submit(harness, {"double": Operator()}))
    assert result.status == 3
    assert "XDG_STATE_HOME" in result.stderr


def test_the_default_key_repeats(runs):
    (first, first_calls), (second, second_calls) = runs["first"], runs["edited"]
    assert first_calls["golden_edited"] == second_calls["golden_edited"]
    assert first.report["key_fingerprint"] == second.report["key_fingerprint"]
    assert first.report["public_seed"] is None


def test_the_default_key_is_private(runs):
    key, mode = runs["key"]
    assert mode == 0o600
    assert key[:12] not in runs["written"] + str(runs["first"][0])


@pytest.mark.parametrize("name", ["kept", "hooked"])
def test_each_key_has_inputs_of_its_own(runs, name):
    draws = [runs[label][1][name][0][1] for label in ["first", "fresh", "public"]]
    assert all(len(set(values)) == 3 for values in zip(*draws, strict=True))


def test_cases_have_inputs_of_their_own(runs):
    assert runs["first"][1]["kept"] != runs["first"][1]["golden_edited"]


def test_a_public_seed_needs_no_key_and_is_reported(runs):
    assert runs["public"][1] == runs["public again"][1]
    assert runs["public"][0].report["public_seed"] == 7
    assert runs["fresh"][0].report["public_seed"] is None


def test_the_cap_keeps_the_costliest_truths(harness):
    spy = Spy(harness)
    table = {
        name: Operator(
            f"{spy.code}import time\n"
            f"def op(x: Tensor): note({name!r}, x); time.sleep({delay} * x.is_cpu); return -x",
            INEXACT,
            cases=[{"input_shape": [[count]]}],
        )
        for name, delay, count in [("cheap", 0, 240_000), ("costly", 0.5, 20_000)]
    }
    source = submit(harness, table)
    for called in [{"cheap", "costly"}, {"cheap"}]:
        assert harness.check(source, "--cache-size", 0.001).status == 0
        assert set(spy.take()) == called
        assert sum(file.stat().st_size for file in entries(harness.cache)) <= 1e6
