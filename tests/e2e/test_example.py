"""The submission that users copy, with the default settings."""

import shutil

from harness import ROOT


def test_the_example_builds_passes_and_is_scored(harness):
    source = shutil.copytree(ROOT / "examples/cpu_kernels", harness.path / "my kernels")
    result = harness.run("eval", source, "--case-id", 1, "--eval-code", "run")
    assert result.status == 0, result.stdout + result.stderr
    assert set(result.operators) >= {"Exp", "Sigmoid", "Softmax", "RmsNorm"}
    assert all(it["target"].startswith("torch.ops.") for it in result.operators.values())
    assert all(case["perf_score"] > 0 and not case["warnings"] for case in result.cases.values())
    assert not result.report["summary"]["incomplete"]
