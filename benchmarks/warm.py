"""What warm workers save: one tiny case again and again, and a worker's replacement."""

import argparse
import os
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from common import Workspace, print_row

import kernel_eval

TINY = {"input_shape": [[1024]], "dtype": ["float32"], "value_range": [-1, 1]}
GOLDEN = "def copy(x: torch.Tensor):\n    return x.clone()"
KERNEL = """
import ctypes, torch

def copy(x):
    y = torch.empty_like(x)
    ctypes.memmove(y.data_ptr(), x.data_ptr(), x.nbytes)
    return y
"""
REPLACEMENTS = 20


def measure_tiny_case(workspace: Workspace, count: int) -> None:
    task = workspace.task("copy", GOLDEN, [TINY])
    source = workspace.submission("honest", {"__init__.py": KERNEL})
    walls, phases = [], defaultdict(list)
    with kernel_eval.Workers() as workers:
        for _ in range(count + 1):
            start = time.perf_counter()
            result = kernel_eval.evaluate(
                source, task_dir=task, cache_dir=workspace.cache, workers=workers
            )
            walls.append(1e3 * (time.perf_counter() - start))
            assert result.report["operators"][0]["cases"][0]["elapsed_us"]
            for name, seconds in result.report["wall_time"]["phases"].items():
                phases[name].append(1e3 * seconds)
    # The first has waited for PyTorch, and measured the anchors.
    median, rate = statistics.median(walls[1:]), 1e3 / statistics.mean(walls[1:])
    print_row("A tiny case, timed and guarded: median", f"{median:.0f} ms", "100 ms", median <= 100)
    print_row("  one after another", f"{rate:.1f} a second", "10", rate >= 10)
    for name, times in phases.items():
        print_row(f"  {name}", f"{statistics.median(times):.1f} ms")


def measure_replacement(workspace: Workspace) -> None:
    task = workspace.task("fails", GOLDEN.replace("copy", "fails"), [TINY] * (REPLACEMENTS + 1))
    source = workspace.submission("raising", {"__init__.py": "def fails(x):\n    raise OSError"})

    def seconds(workers: kernel_eval.Workers, case_id: list[int]) -> float:
        start = time.perf_counter()
        kernel_eval.evaluate(
            source, task_dir=task, cache_dir=workspace.cache, workers=workers, case_id=case_id
        )
        return time.perf_counter() - start

    with kernel_eval.Workers() as workers:
        seconds(workers, [1])
        more = seconds(workers, list(range(1, REPLACEMENTS + 2))) - seconds(workers, [1])
    print_row("A case that raises, with its new worker", f"{1e3 * more / REPLACEMENTS:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="evaluations of the tiny case")
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as directory:
        os.environ["XDG_STATE_HOME"] = str(Path(directory, "state"))
        workspace = Workspace(directory)
        measure_tiny_case(workspace, count)
        measure_replacement(workspace)


if __name__ == "__main__":
    main()
