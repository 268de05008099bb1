"""What can be checked of submissions for Ascend without CANN."""

import shutil

import pytest
from harness import ROOT

PACKAGE = """#!/bin/bash
vendor=${2#--install-path=}/vendors/custom_ops
mkdir -p "$vendor/op_api/lib"
echo 'int factor(void) { return 2; }' |
  cc -shared -fPIC -x c - -o "$vendor/op_api/lib/libcust_opapi.so"
"""

CALLER = """
import ctypes

FACTOR = ctypes.CDLL("libcust_opapi.so").factor()

def double(x):
    return x * FACTOR
"""


def check_example(harness, name, *flags):
    copy = shutil.copytree(ROOT / f"examples/{name}_example", harness.path / name)
    return harness.run("check-submission", copy, "--task-dir", ROOT / "examples/tasks", *flags)


@pytest.mark.parametrize(
    "name", ["direct_launch", "aclnn_launch", "triton_ascend", "tilelang_cann"]
)
def test_an_example_offers_both_operators(harness, name):
    result = check_example(harness, name, "--no-build")
    assert result.status == 0, result.stdout + result.stderr
    assert "2 operator(s) ok, 0 warning(s), 0 problem(s)" in result.stdout


def test_a_worker_finds_the_library_of_a_run_package(harness):
    harness.task("double", "def double(x): return x * 2")
    submission = harness.submission(CALLER)
    (submission / "dist/cann_bench_1.0.run").write_text(PACKAGE)
    result = harness.check(submission)
    assert result.status == 0, result.stdout + result.stderr
    checked = harness.run("check-submission", submission, "--task-dir", harness.tasks)
    assert checked.status == 0, checked.stdout

    (submission / "dist/cann_bench_1.0.run").write_text("#!/bin/sh\necho wrong chip; exit 3\n")
    result = harness.check(submission)
    assert result.status == 1
    error = next(iter(result.operators.values()))["compilation_error"]
    assert "the .run package exited with status 3" in error
    assert "wrong chip" in error
