"""`kernel-bench repro`."""

import json
import struct
import subprocess
import sys

import pytest
from on_ascend import install_machine
from operators import run_program
from test_ascend_submissions import PACKAGE

SHIFT = """
def shift(x: Tensor, by: float):
    return x + by

def get_output(y, by):
    return [y * by]
"""
TELLS_ITS_INPUT = "def shift(x, by): raise ValueError(x.flatten().tolist())"
WRONG_IN_TWO_PLACES = """
def shift(x, by):
    y = x + by
    y[1, 2] += 100
    y[0, 1] += 1
    return y
"""
CASE = {"input_shape": [[2, 3]], "attrs": {"by": 4}}


def repro(harness, *flags):
    return harness.run("repro", "--task-dir", harness.tasks, *flags)


def floats_in(file):
    return [value for (value,) in struct.iter_unpack("f", file.read_bytes())]


@pytest.mark.parametrize(
    ("flags", "eval_flags", "case"),
    [
        (["--case-id", 2], [], "shift_2"),
        (["--hidden-case", 2], ["--hidden", 2], "shift_hidden2"),
    ],
)
def test_the_inputs_are_those_of_eval(harness, flags, eval_flags, case):
    harness.task("shift", SHIFT, [CASE, CASE])
    seeds = ["--eval-seed", 5, "--input-dist", "normal"] if eval_flags else []
    result = repro(harness, *flags, *seeds)
    assert ("secret key" in result.stdout) == (not seeds)
    directory = harness.reports / "repro" / case
    assert directory.stat().st_mode & 0o777 == 0o700

    report = harness.check(harness.submission(TELLS_ITS_INPUT), *eval_flags, *seeds).report
    seen = (report["hidden"] if eval_flags else report)["operators"][0]["cases"][1]
    inputs = floats_in(directory / "input_0.bin")
    assert str(inputs[:50])[:-1] in seen["error_msg"]
    by = json.loads((directory / "case.json").read_text())["keywords"]["by"]
    expected = [(value + by) * by for value in inputs]
    assert floats_in(directory / "expected_0.bin") == pytest.approx(expected)


def test_the_script_shows_the_worst_elements(harness):
    harness.task("shift", SHIFT, [CASE])
    assert repro(harness, "debug").status == 0
    script = [sys.executable, "debug/repro.py", harness.submission(WRONG_IN_TWO_PLACES)]
    shown = subprocess.check_output([*script, "--worst", "3"], cwd=harness.path, text=True)
    heading, *worst = shown.splitlines()
    assert heading.startswith("Output y:")
    assert [line.split(":")[0].strip() for line in worst[:2]] == ["[1, 2]", "[0, 1]"]
    assert all(float(line.split()[-1]) < 1e-6 for line in worst[2:])


def test_a_named_submission_is_built_for_the_script(harness):
    harness.task("shift", SHIFT, [CASE])
    source = harness.path / "我的 kernels"
    (source / "cann_bench").mkdir(parents=True)
    (source / "cann_bench/__init__.py").write_text(WRONG_IN_TWO_PLACES)
    (source / "build.sh").write_text("echo no compiler; exit 1")
    result = repro(harness, "--source-dir", source)
    assert (result.status, "no compiler" in result.stderr) == (1, True)

    (source / "build.sh").write_text(
        "mkdir dist; python3 -m zipfile -c dist/cann_bench-0-py3-none-any.whl cann_bench"
    )
    command = repro(harness, "my debug", "--source-dir", source).stdout.splitlines()[0]
    shown = run_program(harness, "sh", "-c", command.removeprefix("Run: "))
    assert "\n  [1, 2]: " in shown.stdout, shown.stderr


def test_the_script_runs_on_the_card_with_its_custom_operators(harness):
    install_machine(harness)
    harness.task("double", "def double(x: Tensor): return x * 2")
    code = """
    import ctypes
    def double(x):
        assert x.device.type == "npu"
        return x * ctypes.CDLL("libcust_opapi.so").factor()
    """
    source = harness.submission(code)
    (source / "dist/cann_bench_1.0.run").write_text(PACKAGE)
    assert repro(harness, "debug", "--source-dir", source).status == 0
    shown = run_program(harness, sys.executable, "debug/repro.py")
    assert shown.stdout == "Output y: 0 of 64 elements differ\n", shown.stderr


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ([], "pick one with --case-id"),
        (["--case-id", 3], "a multi-card case needs a process for each rank"),
        (["--case-id", 1, "kernels"], "neither empty nor an earlier repro"),
        (["--case-id", 1, "kernels/debug"], "whose build could read the expected values"),
    ],
)
def test_refusals(harness, flags, complaint):
    harness.task("shift", SHIFT, [CASE, CASE, {"attrs": {"mc2_distributed": True}}])
    (harness.path / "kernels").mkdir()
    (harness.path / "kernels/build.sh").touch()
    result = repro(harness, *flags)
    assert (result.status, complaint in result.stderr) == (2, True)
    assert [file.name for file in (harness.path / "kernels").iterdir()] == ["build.sh"]
