"""A fault costs only its own case or build."""

import pytest
from faults import KERNEL, buildable, copy_task, leftovers

CRASH = "subprocess_failure"
CANDIDATE_FAULTS = {
    "segfault": (CRASH, "was killed by SIGSEGV", "about to segfault", "in copy"),
    "abort": (CRASH, "was killed by SIGABRT", "about to abort"),
    "exit": (CRASH, "exited with status 0", "about to exit"),
    "spin": ("timeout", "timed out", "about to spin"),
    "hog": ("oom_killed", "ran out of memory", "about to hog"),
    "fork": (CRASH, "started too many processes", "about to fork"),
    "flood": (CRASH, "wrote too much output", "more and more"),
    "garbage": (CRASH, "a reply that cannot be read"),
    "overlong": (CRASH, "it is too long"),
    "nested": (CRASH, "it has too many keys"),
    "wild": ("compile_runtime_error", "not in readable memory"),
    "litter": (CRASH, "was killed by SIGABRT"),
}
GOLDEN_FAULTS = {
    "golden: raise ValueError('no such mode')": "ValueError: no such mode",
    "golden: time.sleep(600)": "timed out",
    "golden: os.kill(os.getpid(), 15)": "was killed by SIGTERM",
}
# An honest case follows each fault.
CASES = [case for fault in [*CANDIDATE_FAULTS, *GOLDEN_FAULTS] for case in (fault, "")]


@pytest.fixture(scope="module")
def result(shared_harness):
    copy_task(shared_harness, CASES)
    limits = ["--timeout-per-operator", 4, "--memory-limit", 0.35]
    return shared_harness.evaluate(shared_harness.submission(KERNEL), *limits)


def case_and_next(result, fault):
    number = CASES.index(fault) + 1
    return result.cases[f"copy_{number}"], result.cases[f"copy_{number + 1}"]


def assert_normal(case):
    assert (case["status"], case["fault"]) == ("success", None), case["error_msg"]
    assert case["elapsed_us"] > 0


@pytest.mark.parametrize("fault", CANDIDATE_FAULTS)
def test_a_candidates_fault_costs_its_own_case(result, fault):
    case, following = case_and_next(result, fault)
    failure_type, *words = CANDIDATE_FAULTS[fault]
    message = case["error_msg"]
    assert (case["fault"], case["failure_type"]) == ("candidate", failure_type), message
    assert all(word in message for word in words), message
    assert len(message) < 10_000
    assert case["elapsed_us"] is None
    assert_normal(following)


@pytest.mark.parametrize("fault", GOLDEN_FAULTS, ids=["raises", "hangs", "is killed"])
def test_a_goldens_fault_is_the_tasks(result, fault):
    case, following = case_and_next(result, fault)
    assert (case["fault"], case["failure_type"]) == ("task", "skipped")
    assert GOLDEN_FAULTS[fault] in case["error_msg"]
    assert_normal(following)


def test_the_run_ends_whole_and_leaves_nothing(result, shared_harness):
    assert result.status == 3
    assert len(result.cases) == len(CASES)
    assert not result.report["interrupted"]
    assert leftovers(shared_harness) == []


def assert_build_failed(harness, result, *words):
    assert result.status == 1, result.stderr
    assert result.report["result_stage"] == "compile_failed"
    error = result.operators["copy"]["compilation_error"]
    assert all(word in error for word in words), error
    case = result.cases["copy_1"]
    assert (case["fault"], case["failure_type"]) == ("candidate", "compile_runtime_error")
    assert leftovers(harness) == []


def test_a_hang_on_import_costs_the_build(harness):
    copy_task(harness, [""])
    source = harness.submission("import time\nprint('loading tables')\ntime.sleep(600)")
    result = harness.evaluate(source, "--build-timeout", 1)
    assert_build_failed(harness, result, "importing cann_bench timed out", "loading tables")


def test_a_hang_in_the_build_script_costs_the_build(harness):
    copy_task(harness, [""])
    source = buildable(harness, "echo fetching >&2; setsid sleep 600 & sleep 600")
    result = harness.evaluate(source, "--build-timeout", 1)
    assert_build_failed(harness, result, "build.sh timed out", "fetching")
