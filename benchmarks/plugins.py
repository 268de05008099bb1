"""What Python plugins and the Python API add to a run.

Usage: python benchmarks/plugins.py
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from typing import Any

from common import COMMAND, Workspace, print_row, run

import kernel_eval
from kernel_eval.base import ScoringScheme
from kernel_eval.registry import ScoringSchemeRegistry

TASKS = 50
CASES = 20
REPEATS = 5

LOADERS = f"""
from kernel_eval.base import *
from kernel_eval.registry import LoaderRegistry

class Tasks(TaskLoader):
    def list_tasks(self):
        return [TaskSpec(f"t{{i}}") for i in range(int(self.bench_root.name))]

class Cases(CaseLoader):
    def scan_all(self):
        return [
            CaseSpec(f"t{{i}}_{{n}}", [[n, 64], [64]], ["float16"], {{"dim": -1}}, [[-1, 1]],
                     metadata={{"task_name": f"t{{i}}", "baseline_perf_us": 10.0}})
            for i in range(int(self.bench_root.name))
            for n in range({CASES})
        ]

LoaderRegistry.register_task_loader("ours", Tasks)
LoaderRegistry.register_case_loader("ours", Cases)
"""


def median_seconds(action: Callable[[], Any]) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    action()
    return statistics.median(once() for _ in range(REPEATS))


def print_per_case(measure: str, seconds: float) -> None:
    print_row(measure, f"{seconds * 1e3:.3f} ms a case", "under 1 ms", seconds < 1e-3)


def measure_loaders(workspace: Workspace) -> None:
    """All that `list` takes for more cases counts, not only Python's share."""
    plugin = workspace.path / "ours.py"
    plugin.write_text(LOADERS)

    def listing(tasks: int) -> float:
        root = workspace.path / str(tasks)
        root.mkdir()
        flags = ["--plugin", plugin, "--bench-name", "ours", "--task-dir", root]
        return median_seconds(lambda: run([COMMAND, "list", *flags]))

    few, many = listing(1), listing(1 + TASKS)
    print_row("list, without a plugin", f"{median_seconds(lambda: run([COMMAND, 'list'])):.3f} s")
    print_row("list, with a plugin of one task", f"{few:.3f} s")
    print_per_case("Python loaders", (many - few) / (TASKS * CASES))


class MeanScheme(ScoringScheme):
    def aggregate_operator_scores(self, case_scores, compile_passed=True, total_cases=None):
        return {"mean": statistics.fmean(case.score for case in case_scores)}


def measure_evaluations(workspace: Workspace) -> None:
    cases = 100
    small = {"input_shape": [[8]], "dtype": ["float32"]}
    code = "def double(x):\n    return 2 * x\n"
    task = workspace.task("double", code, [small] * cases)
    usual: dict[str, Any] = {
        "source_dir": workspace.submission("submission", {"__init__.py": code}),
        "task_dir": task,
        "cache_dir": workspace.cache,
        "torch_op_guard_mode": "off",
        "warmup": 0,
        "repeat": 1,
    }
    ScoringSchemeRegistry.register("ours", MeanScheme())

    def outside_the_cases(scheme: str) -> float:
        """Asking for baselines comes before the cases, and scoring after the run."""
        start = time.perf_counter()
        wall_time = kernel_eval.evaluate(scoring_scheme=scheme, **usual).report["wall_time"]
        return time.perf_counter() - start - wall_time["total_s"] + wall_time["phases"]["other"]

    cold = median_seconds(lambda: kernel_eval.evaluate(case_id=1, **usual))
    with kernel_eval.Workers() as usual["workers"]:
        warm = median_seconds(lambda: kernel_eval.evaluate(case_id=1, **usual))
        outside_the_cases("ours")
        added = [outside_the_cases("ours") - outside_the_cases("cann") for _ in range(3)]
    print_per_case("A Python scheme", statistics.median(added) / cases)
    print_row("evaluate() of one case", f"{cold:.3f} s; {warm:.3f} s with warm workers")


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        measure_loaders(Workspace(directory))
        measure_evaluations(Workspace(directory))


if __name__ == "__main__":
    main()
