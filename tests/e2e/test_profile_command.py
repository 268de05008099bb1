"""`kernel-bench profile`. KERNEL_BENCH_RECORDED_PROFILES may name a directory of real captures."""

import json
import os
from pathlib import Path

import pytest

TABLE = (
    "Name,Type,Accelerator Core,Start Time(us),Duration(us),Wait Time(us)\n"
    "add,Add,AI_VECTOR_CORE,1.0\t,0.1,0\n"
    '"mm<1, 2>",N/A,AI_CORE,2.0\t,30.0005,0\n'
    "add,Add,AI_VECTOR_CORE,50.0\t,0.2,0\n"
)
RECORDED = {
    "2023-09_level1": (21, 37370.9655),
    "2023-11_arithmetic": (591, 396807.04),
    "2025-01_level0": (191, 94344.340),
    "2025-01_level1": (191, 114865.613),
    "2025-01_level2": (191, 108841.491),
    "2025-11_cann8.3rc1_level2": (300, 92662.440),
}


def capture(directory, name="kernel_details.csv", text=TABLE):
    file = directory / "host_1_2_ascend_pt/ASCEND_PROFILER_OUTPUT" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def test_a_table_and_its_directory_give_the_same_exact_sums(harness):
    file = capture(harness.path / "性能 1")
    summary = json.loads(harness.run("profile", file, "--json").stdout)
    assert (summary["rows"], summary["total_us"]) == (3, 30.3005)
    assert [kernel["name"] for kernel in summary["kernels"]] == ["mm<1, 2>", "add"]
    assert summary["kernels"][1] == {
        "name": "add",
        "type": "Add",
        "core": "AI_VECTOR_CORE",
        "rows": 2,
        "total_us": 0.3,
        "min_us": 0.1,
        "max_us": 0.2,
    }
    (harness.path / "link").symlink_to("性能 1")
    assert json.loads(harness.run("profile", "link", "--json").stdout) == summary
    assert "Rows: 3; total: 30.3005 us" in harness.run("profile", file).stdout


def test_the_slices_of_an_op_summary_are_added(harness):
    for part in "01":
        capture(harness.path, f"op_summary_slice_{part}.csv", "Op Name,Task Duration(us)\nadd,2\n")
    assert json.loads(harness.run("profile", ".", "--json").stdout)["total_us"] == 4


def test_what_cannot_be_summarised_is_refused_with_the_cause(harness):
    capture(harness.path / "two/a")
    capture(harness.path / "two/b")
    os.mkfifo(harness.path / "pipe")
    causes = {
        "absent": "No such file",
        "tasks": "holds no kernel_details.csv",
        "two": "more than one profile",
        "pipe": "not a regular file",
        capture(harness.path, text=TABLE + "add,Add,AI_CORE,1,fast,0\n"): "line 5: 'fast'",
    }
    for path, cause in causes.items():
        result = harness.run("profile", path)
        assert (result.status, result.stdout) == (2, "")
        assert cause in result.stderr


@pytest.mark.parametrize("name", RECORDED)
def test_recorded_captures(harness, name):
    directory = os.environ.get("KERNEL_BENCH_RECORDED_PROFILES")
    if not directory:
        pytest.skip("KERNEL_BENCH_RECORDED_PROFILES is not set")
    file = Path(directory, f"kernel_details_{name}.csv").absolute()
    summary = json.loads(harness.run("profile", file, "--json").stdout)
    assert (summary["rows"], summary["total_us"]) == RECORDED[name]
