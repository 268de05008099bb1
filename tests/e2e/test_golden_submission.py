"""`kernel-bench golden-submission`."""

import zipfile

import pytest

WITH_HELPERS = """
from factor import FACTOR

def {name}(x: Tensor):
    from parts.偏移 import OFFSET
    return x * FACTOR + OFFSET
"""
WITH_NATIVE_PATH = """
def flip(x: Tensor):
    return x.t()

def flip_bench(x: Tensor):
    return x.t() * 1.01
"""


def package(harness, *flags):
    return harness.run("golden-submission", "goldens", "--task-dir", harness.tasks, *flags)


def test_the_goldens_pass_with_their_own_helpers(harness):
    for number, name in enumerate(["first", "second"], 2):
        task = harness.task(name, WITH_HELPERS.format(name=name))
        (task / "factor.py").write_text(f"FACTOR = {number}")
        (task / "parts").mkdir()
        (task / "parts/偏移.py").write_text(f"OFFSET = {10 * number}")
    harness.task("flip", WITH_NATIVE_PATH, [{"input_shape": [[3, 5]]}])
    harness.task("broken", "import missing_package")
    harness.task("ranked", "", [{"attrs": {"mc2_distributed": True}}])
    harness.environment["LC_ALL"] = "C"
    result = package(harness)
    assert (result.status, "ranked: a multi-card golden" in result.stderr) == (0, True)

    cases = harness.check("goldens").cases
    passed = {name for name, case in cases.items() if case["status"] == "success"}
    assert passed == {"first_1", "second_1", "flip_1"}
    assert "missing_package" in cases["broken_1"]["error_msg"]


def test_a_second_run_replaces_the_selection(harness):
    for name in ["first", "second"]:
        harness.task(name, "")
    package(harness)
    assert package(harness, "--operator", "second").status == 0
    (wheel,) = (harness.path / "goldens/dist").iterdir()
    goldens = [name for name in zipfile.ZipFile(wheel).namelist() if "_tasks" in name]
    assert goldens == ["cann_bench/_tasks/second/golden.py"]


@pytest.mark.parametrize("file", ["build.sh", "dist/cann_bench-1.0-py3-none-any.whl"])
def test_another_submission_is_left_alone(harness, file):
    harness.task("first", "")
    (harness.path / "goldens/dist").mkdir(parents=True)
    (harness.path / "goldens" / file).touch()
    result = package(harness)
    assert (result.status, "holds another submission" in result.stderr) == (2, True)


def test_the_help_names_the_flag_that_eval_needs(harness):
    assert "--torch-op-guard-mode off" in harness.run("golden-submission", "--help").stdout
