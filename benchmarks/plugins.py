"""What Python plugins, the Python API and KernelBench's format add to a run.

Usage: python benchmarks/plugins.py [loaders] [parts] [api] [kernelbench]
"""

import runpy
import sys
import tempfile
from pathlib import Path
from typing import Any

from common import COMMAND, Workspace, print_row, run
from reports import least_seconds

import kernel_eval

PLUGIN = """
import importlib, statistics
from kernel_eval.base import *
from kernel_eval.registry import *

def counts(loader):
    return map(int, loader.bench_root.name.split("x"))

class Tasks(TaskLoader):
    def list_tasks(self):
        return [TaskSpec(f"t{i}") for i in range(next(counts(self)))]

class Cases(CaseLoader):
    def scan_all(self):
        tasks, cases = counts(self)
        return [
            CaseSpec(f"t{i}_{n}", [[n, 64], [64]], ["float16"], {"dim": -1}, [[-1, 1]],
                     metadata={"task_name": f"t{i}", "baseline_perf_us": 10.0})
            for i in range(tasks)
            for n in range(cases)
        ]

class Goldens(GoldenLoaderBase):
    def get_golden_function(self, task_id):
        return lambda x: x + x

class Names(OperatorMatcherBase):
    def load_ai_operator(self, task_id):
        return getattr(importlib.import_module("cann_bench"), task_id)

class Equal(CorrectnessChecker):
    def check(self, ai_output, ref_output):
        return ai_output.equal(ref_output)

class Mean(ScoringScheme):
    def aggregate_operator_scores(self, case_scores):
        return statistics.fmean(case.passed for case in case_scores)

LoaderRegistry.register_task_loader("ours", Tasks)
LoaderRegistry.register_case_loader("ours", Cases)
GoldenLoaderRegistry.register("ours", Goldens)
OperatorMatcherRegistry.register("ours", Names)
CheckerRegistry.register("ours", Equal())
ScoringSchemeRegistry.register("ours", Mean())
for part in "golden_loader", "operator_matcher", "checker", "scoring_scheme":
    BenchRegistry.register(part, BenchConfig(**{part: "ours"}))
"""
MODEL = """
import torch

class {name}(torch.nn.Module):
    def forward(self, x):
        return torch.relu(x)

def get_inputs():
    return [torch.randn({rows}, 4096)]

def get_init_inputs():
    return []
"""
UNTIMED = {"no_perf": True, "torch_op_guard_mode": "off"}


def write_plugin(workspace: Workspace) -> Path:
    plugin = workspace.path / "plugin/ours.py"
    plugin.parent.mkdir()
    plugin.write_text(PLUGIN)
    return plugin


def write_suite(workspace: Workspace, tasks: int, cases: int, size: int) -> dict[str, Any]:
    """Gives the arguments of evaluate()."""
    suite = f"{tasks}x{cases}"
    kernels = [f"def t{number}(x):\n    return x + x\n" for number in range(tasks)]
    for number, kernel in enumerate(kernels):
        case = {"input_shape": [[size]], "dtype": ["float32"]}
        Workspace(str(workspace.path / suite)).task(f"t{number}", kernel, [case] * cases)
    source = workspace.submission(f"{suite}/kernels", {"__init__.py": "".join(kernels)})
    tasks_dir = workspace.path / suite / "tasks"
    return {"source_dir": source, "task_dir": tasks_dir, "cache_dir": workspace.cache}


def passing_seconds(repeats: int = 2, **arguments: Any) -> float:
    def evaluate() -> None:
        result = kernel_eval.evaluate(**arguments)
        assert result.passed, result.summary()

    return least_seconds(evaluate, repeats)


def print_per_case(measure: str, seconds: float) -> None:
    print_row(measure, f"{seconds * 1e3:.3f} ms a case", "under 1 ms", seconds < 1e-3)


def print_ratio(measure: str, seconds: float, floor: float) -> None:
    figure = f"{seconds:.3f} s, {seconds / floor:.1f} times {floor:.3f} s"
    print_row(measure, figure, "2 times", seconds <= 2 * floor)


def measure_loaders(workspace: Workspace) -> None:
    """All that `list` takes for more cases counts, not only Python's share."""
    flags = ["--plugin", write_plugin(workspace), "--bench-name", "ours", "--task-dir"]

    def listing(tasks: int, cases: int) -> float:
        root = workspace.path / f"{tasks}x{cases}"
        root.mkdir()
        return least_seconds(lambda: run([COMMAND, "list", *flags, root]), 3)

    few = listing(1, 1)
    print_row("list, with a plugin of one case", f"{few:.3f} s")
    for tasks, cases in (50, 20), (500, 20), (1, 10_000):
        seconds = (listing(tasks, cases) - few) / (tasks * cases)
        print_per_case(f"Python loaders, {tasks} by {cases} cases", seconds)


def measure_parts(workspace: Workspace) -> None:
    """Each against the same run with the built-in part."""
    kernel_eval.load_plugin(write_plugin(workspace))
    with kernel_eval.Workers() as workers:
        for tasks, cases, size in (500, 2, 64), (1, 1000, 64), (1, 4, 1 << 24):
            usual = write_suite(workspace, tasks, cases, size) | UNTIMED | {"workers": workers}
            built_in = passing_seconds(**usual)
            print_row(f"{tasks} by {cases} cases of {size} values", "")
            for part in "golden_loader", "operator_matcher", "checker", "scoring_scheme":
                seconds = passing_seconds(bench_name=part, **usual)
                print_ratio(f"  A Python {part.replace('_', ' ')}", seconds, built_in)


def measure_api(workspace: Workspace) -> None:
    usual = write_suite(workspace, 100, 20, 64) | UNTIMED
    flags = [usual["source_dir"], "--task-dir", usual["task_dir"], "--no-perf"]
    flags += ["--torch-op-guard-mode", "off"]
    command = least_seconds(lambda: workspace.evaluate(*flags))
    print_ratio("evaluate() against the command, 2,000 cases", passing_seconds(**usual), command)
    results: list[kernel_eval.Evaluation] = []
    whole = least_seconds(lambda: results.append(kernel_eval.evaluate(**usual)), 1)
    print_per_case(
        "Its report and results", (whole - results[0].report["wall_time"]["total_s"]) / 2000
    )
    one = usual | {"operator": "t0", "case_id": 1}
    cold = passing_seconds(**one)
    with kernel_eval.Workers() as workers:
        warm = passing_seconds(5, workers=workers, **one)
    print_row("evaluate() of one case", f"{cold:.3f} s; {warm:.3f} s with warm workers")


def write_models(workspace: Workspace, count: int, rows: int) -> dict[str, Any]:
    root = workspace.path / f"{count}x{rows}"
    for directory, name in ("tasks", "Model"), ("answers", "ModelNew"):
        (root / directory).mkdir(parents=True)
        for number in range(count):
            file = root / directory / f"{number}_Relu{number}.py"
            file.write_text(MODEL.format(name=name, rows=rows))
    places = {"source_dir": root / "answers", "task_dir": root / "tasks"}
    return places | {"cache_dir": workspace.cache, "bench_name": "kernelbench"}


def measure_kernelbench(workspace: Workspace) -> None:
    """The floor is KernelBench's own check, and for a timed call a copy of its inputs as well."""
    import torch

    with kernel_eval.Workers() as workers:
        for count in 25, 250:
            usual = write_models(workspace, count, 1) | {"workers": workers, "no_perf": True}
            seconds = passing_seconds(2 if count == 25 else 1, **usual)
            print_row(f"KernelBench, {count} tiny tasks", f"{seconds / count * 1e3:.1f} ms a task")
        usual = write_models(workspace, 1, 16_384) | {"workers": workers}
        task = runpy.run_path(str(next(usual["task_dir"].iterdir())))
        model, (x,) = task["Model"](), task["get_inputs"]()
        drawing = least_seconds(task["get_inputs"])
        checking = drawing + least_seconds(lambda: torch.allclose(model(x), model(x)))
        print_ratio(
            "KernelBench, 268 MB, untimed", passing_seconds(no_perf=True, **usual), checking
        )
        copy = x.clone()
        calling = least_seconds(lambda: model(copy.copy_(x)))
        # Three calls to warm up and five to time. The baseline is cached by the first run.
        print_ratio("KernelBench, 268 MB, timed", passing_seconds(**usual), checking + 7 * calling)


def main() -> None:
    for name in sys.argv[1:] or ["loaders", "parts", "api", "kernelbench"]:
        with tempfile.TemporaryDirectory() as directory:
            globals()[f"measure_{name}"](Workspace(directory))


if __name__ == "__main__":
    main()
