"""Plugins that are built against the installed CMake package, as docs/cpp-plugins.md says."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from harness import COMMAND, ROOT

SUBMISSION = """
def add(x1, x2):
    return x1 + x2

def sqrt(x):
    return x.sqrt() * (1 + 1e-6 if x.numel() == 1 else 1)
"""

GOLDEN = """
def truth(x):
    if x.numel() == 4 and x.dtype == torch.float32 and not x.is_meta:
        raise ValueError("no native result")
    return x * 2
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    directory = tmp_path_factory.mktemp("my plugins")
    package = subprocess.check_output([COMMAND, "config", "--cmake-dir"], text=True).strip()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for arguments in [
        ["-S", ROOT / "tests/e2e/cpp_plugin", "-B", directory, f"-Dkernel_bench_DIR={package}"],
        ["--build", directory],
    ]:
        subprocess.run(["cmake", *arguments], check=True, env=os.environ | {"PATH": path})
    return directory


def test_the_example_is_a_bench(harness, built):
    result = harness.run(
        *["eval", harness.submission(SUBMISSION), "--plugin", built / "example/strict.so"],
        *["--bench-name", "strict", "--eval-code", "run", "--torch-op-guard-mode", "off"],
        *["--case-id", "1", "--case-id", "5", "--case-id", "6", "--eval-seed", "0"],
    )
    assert result.status == 1, result.stderr
    failed = {name: case["error_msg"] for name, case in result.cases.items() if case["error_msg"]}
    assert list(failed) == ["sqrt_5"]
    assert "1 elements are off" in failed["sqrt_5"]
    assert result.cases["add_6"]["perf_score"] > 0
    assert {name: it["score"] for name, it in result.operators.items()} == {"Add": 100, "Sqrt": 0}


def test_a_plugins_failures_name_it_and_are_not_the_candidates(harness, built):
    harness.task("twice", GOLDEN, [{"input_shape": [[count]]} for count in range(1, 7)])
    harness.task("unwanted", GOLDEN)
    submission = harness.submission("def anything(x): return x * (3 if x.numel() == 6 else 2)")
    flags = [submission, "--plugin", built / "moody.so", "--bench-name", "moody"]
    unloadable = harness.check(*flags)
    assert unloadable.status == 2
    assert "moody.so: its task loader 'categorised' failed: cannot read" in unloadable.stderr

    (harness.tasks / "category.txt").write_text("Moods")
    result = harness.check(*flags)
    assert result.status == 3, result.stderr
    cases = list(result.cases.values())
    assert [case["status"] for case in cases] == [*["skipped"] * 4, "success", "failed"]
    for case, cause in zip(cases, ["one is too few", "no std::exception", "complex"], strict=False):
        assert "moody.so: its checker 'relative_error' failed: " in case["error_msg"]
        assert cause in case["error_msg"]
    assert "no native result" in cases[3]["error_msg"]
    assert "moody.so" not in cases[3]["error_msg"]
    assert cases[5]["failure_type"] == "precision_mismatch"
    assert "moody.so: its case loader 'cann' failed: not this one" in json.dumps(result.report)


def test_a_failure_to_register_names_the_plugin(harness, built):
    harness.environment["MOODY_NEEDS"] = "absent"
    result = harness.run("list", "--plugin", built / "moody.so")
    assert result.status == 2
    assert "moody has started" in result.stderr
    assert "moody.so: unknown checker 'absent'; known: " in result.stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda it: it.replace(b"for kernel-bench ", b"for kernel-bench9"), "another version"),
        # One unit of several was compiled with another string layout.
        (lambda it: it.replace(b"libstdc++ ABI 1", b"libstdc++ ABI 0", 1), "ABI 0"),
        (lambda it: it.replace(b"@kernel-bench", b"@other-things"), "not a kernel-bench plugin"),
        (lambda it: it[: len(it) // 2], "cut short"),
        (lambda it: b"text", "not a shared library"),
    ],
)
def test_a_library_that_does_not_fit_never_runs(harness, built, change, cause):
    (harness.path / "changed.so").write_bytes(change((built / "moody.so").read_bytes()))
    result = harness.run("list", "--plugin", "changed.so")
    assert result.status == 2
    assert "changed.so" in result.stderr
    assert cause in result.stderr
    assert "moody has started" not in result.stderr
