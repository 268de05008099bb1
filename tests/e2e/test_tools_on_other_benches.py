"""The tools for authors, on KernelBench's format and on a bench with a matcher of its own."""

import sys

from harness import ROOT
from operators import run_program
from scripting import write

TASKS = ROOT / "examples/stanfordbench_example/tasks"
KERNELBENCH = ["--bench-name", "stanford", "--task-dir", TASKS]
PLUGIN = ROOT / "examples/plugins/python/activations.py"
ACTIVATIONS = ["--plugin", PLUGIN, "--bench-name", "activations"]


def run_script(harness):
    result = run_program(harness, sys.executable, "debug/repro.py")
    assert result.status == 0, result.stderr
    return result.stdout


def test_kernelbench_answers_are_written_checked_and_debugged(harness):
    assert harness.run("golden-submission", "answers", *KERNELBENCH).status == 0
    answers = harness.path / "answers"
    model = "import torch\nclass ModelNew(torch.nn.Module):\n    def forward(self, x): ..."
    mistakes = {"level1/1_Softsign/ai_op.py": "", "level1/2_Lower_triangle_scaled/ai_op.py": model}
    write(answers, mistakes)
    assert harness.run("golden-submission", "answers", *KERNELBENCH).status == 2

    result = harness.run("check-submission", answers, *KERNELBENCH)
    assert "ai_op.py defines no class ModelNew" in result.stdout
    assert "takes 1 argument(s) by position, but is passed 3" in result.stdout
    assert result.stdout.endswith("1 operator(s) ok, 0 warning(s), 2 problem(s)\n")
    result = harness.run("check-submission", answers, *KERNELBENCH, "--no-build")
    assert (result.status, "--no-build reads only" in result.stderr) == (2, True)

    # It has weights and dropout, which the script must draw as the reference did.
    flags = ["--source-dir", answers, "--level", 2]
    assert harness.run("repro", "debug", *KERNELBENCH, *flags).status == 0
    lines = run_script(harness).splitlines()
    assert lines[0].startswith("Output 0:")
    assert all(float(line.split()[-1]) < 1e-2 for line in lines[1:])


def test_kernelbench_tasks_are_audited(harness):
    result = harness.run("check-task", *KERNELBENCH, "--operator", "1_Softsign")
    assert (result.status, "passed; 1 cases catch 7 of 7" in result.stdout) == (0, True)


def test_a_matchers_kernels_are_checked_and_debugged(harness):
    # PyTorch's functions name their first parameter `input`, which a kernel need not.
    files = {"silu.py": "def kernel(x): return x * 0", "leaky_relu.py": "def kernel(x, slope): ..."}
    source = write(harness.path / "kernels", files)
    result = harness.run("check-submission", source, *ACTIVATIONS)
    assert "ok         SiLU: the operator for silu\n" in result.stdout
    assert "takes no keyword 'negative_slope'" in result.stdout

    case = ["--source-dir", source, "--operator", "SiLU", "--case-id", 1]
    assert harness.run("repro", "debug", *ACTIVATIONS, *case).status == 0
    assert "relative error 1\n" in run_script(harness)
    result = harness.run("eval", *ACTIVATIONS, *case, "--no-perf")
    assert "wrong values" in result.stdout

    result = harness.run("golden-submission", "goldens", *ACTIVATIONS)
    assert (result.status, "a plugin's loader" in result.stderr) == (2, True)
