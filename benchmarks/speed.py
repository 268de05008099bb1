"""Prints kernel-bench's speed and memory beside an eager PyTorch evaluator's, from one run."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from common import COMMAND, ROOT, Run, Workspace, print_row, proc_bytes, process_tree, run

OPERATORS = ["exp", "sigmoid", "softmax", "rms_norm", "gather", "transpose"]
TASKS = [next(ROOT.glob(f"tasks/level*/{name}")) for name in OPERATORS]
GUARD_OFF = ["--torch-op-guard-mode", "off"]


def peak_memory(command: list[str]) -> int:
    """Of all the processes together, with shared pages counted once. Sampling slows the run."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        tree = process_tree(process.pid)
        peak = max(peak, sum(proc_bytes(pid, "smaps_rollup", "Pss") for pid in tree))
        time.sleep(0.02)
    if process.returncode != 0:
        sys.exit(f"{command} ended with status {process.returncode}")
    return peak


def measure_suite(workspace: Workspace, baselines: dict[str, Run], rounds: int) -> None:
    flags = [workspace.goldens_as_submission("--operator", ",".join(OPERATORS)), *GUARD_OFF]

    def empty_cache() -> None:
        shutil.rmtree(workspace.cache, ignore_errors=True)

    def compare(measure: str, target: int, sample: Callable[[], tuple[float, Any]]) -> None:
        # The system writes the cache to disk in its own time, which is no part of the next run.
        samples = sorted(((os.sync(), sample())[1] for _ in range(rounds)), key=lambda it: it[0])
        seconds, report = samples[len(samples) // 2]
        ratios = {name: baseline.seconds / seconds for name, baseline in baselines.items()}
        figure = f"{seconds:.2f} s ({samples[0][0]:.2f} to {samples[-1][0]:.2f})"
        if ratios:
            figure += f": {ratios['plain']:.1f}x; {ratios['huge pages']:.1f}x huge pages"
        print_row(measure, figure, f"{target}x", ratios["plain"] >= target if ratios else None)
        phases = report["wall_time"]["phases"].items()
        print("    " + ", ".join(f"{name} {spent:.2f}" for name, spent in phases))

    def untimed() -> tuple[float, Any]:
        result, report = workspace.evaluate(*flags, "--no-perf")
        return result.seconds, report

    def cold() -> tuple[float, Any]:
        empty_cache()
        return untimed()

    def timed() -> tuple[float, Any]:
        result, report = workspace.evaluate(*flags)
        return result.seconds - report["wall_time"]["phases"]["candidate"], report

    compare("--no-perf, empty cache", 15, cold)
    compare("--no-perf, second run", 25, untimed)
    workspace.evaluate(*flags)
    compare("Timed, less the candidate, anchors cached", 10, timed)

    for measure, extra in [("Peak memory, --no-perf", ["--no-perf"]), ("Peak memory, timed", [])]:
        empty_cache()
        peak = peak_memory(workspace.command(*flags, *extra))
        share = peak / baselines["plain"].peak_bytes if baselines else None
        figure = f"{peak / 1e9:.2f} GB" + (f": {share:.0%} of the baseline's" if share else "")
        print_row(measure, figure, "50%", share <= 0.5 if share else None)


def measure_tiny_case(workspace: Workspace) -> None:
    task = ROOT / "examples/tasks/add"
    flags = ["--task-dir", task, "--case-id", 1, "--torch-op-guard-mode", "warn"]
    command = workspace.command(workspace.goldens_as_submission("--task-dir", task), *flags)
    for measure, extra in [
        ("One tiny case, --no-perf", ["--no-perf"]),
        ("One tiny case, timed", []),
    ]:
        pairs = [
            (run([*command, *extra]).seconds, run([sys.executable, "-c", "import torch"]).seconds)
            for _ in range(7)
        ]
        ours, importing = map(statistics.median, zip(*pairs, strict=True))
        ratio = ours / importing
        print_row(measure, f"{ours:.2f} s: {ratio:.2f}x import torch", "1.5x", ratio <= 1.5)


def measure_list(workspace: Workspace) -> None:
    for copy in range(50):
        shutil.copytree(TASKS[copy % len(TASKS)], workspace.path / f"many/task{copy}")
    command = [COMMAND, "list", "--cases", "--task-dir", workspace.path / "many"]
    seconds = statistics.median(run(command).seconds for _ in range(5))
    print_row("list over 1,000 cases", f"{seconds:.3f} s", "0.2 s", seconds <= 0.2)


def measure_baselines(script: Path) -> dict[str, Run]:
    baselines = {}
    for name, environment in [("plain", {}), ("huge pages", {"THP_MEM_ALLOC_ENABLE": "1"})]:
        result = baselines[name] = run([sys.executable, "-B", script, *TASKS], environment)
        print_row(f"Baseline, {name}", f"{result.seconds:.1f} s, {result.peak_bytes / 1e9:.2f} GB")
    return baselines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", nargs="?", type=Path, help="the eager evaluator's script")
    parser.add_argument("--rounds", type=int, default=3, help="runs to take the median of")
    arguments = parser.parse_args()

    baselines = measure_baselines(arguments.baseline) if arguments.baseline else {}
    with tempfile.TemporaryDirectory() as directory:
        workspace = Workspace(directory)
        measure_suite(workspace, baselines, arguments.rounds)
        measure_tiny_case(workspace)
        measure_list(workspace)
    build = ROOT / "build/dev"
    run([Path(sys.executable).parent / "cmake", "--build", build, "--target", "throughput"])
    print(run([build / "throughput"]).output, end="")


if __name__ == "__main__":
    main()
