"""Measures a Ray cluster: two one-core nodes beside one, and large runs beside local ones."""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
from typing import Any

from common import ROOT, Workspace, cases_of, print_row, run
from service import seconds_of, sized_runs

sys.path.insert(0, str(ROOT / "tests/e2e"))
from ray_cluster import ADDRESS, Cluster

OPERATORS = "exp,sigmoid,softmax,rms_norm,gather,transpose"
TARGET = 1.7


def verdicts(report: dict[str, Any]) -> dict[str, str]:
    return {case["case_id"]: case["status"] for case in cases_of(report)}


def measure_sizes(cases: int) -> None:
    """On one node with all the cores, so that the difference is what Ray costs."""
    with tempfile.TemporaryDirectory() as directory, Cluster() as cluster:
        workspace = Workspace(directory)
        cluster.add_node("node", sorted(os.sched_getaffinity(0)))
        for name, flags in sized_runs(workspace, cases):
            command = workspace.command(*flags, "--task-dir", workspace.path / "tasks")
            local = seconds_of(command)
            on_ray = seconds_of([*cluster.enter, *command, "--ray", ADDRESS])
            print_row(name, f"{on_ray:.2f} s, locally {local:.2f} s")


def measure_nodes(operators: str, rounds: int) -> None:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        sys.exit("this needs two cores")

    with tempfile.TemporaryDirectory() as directory, Cluster() as cluster:
        workspace = Workspace(directory)
        source = workspace.goldens_as_submission("--operator", operators)
        flags = [source, "--device", "cpu", "--torch-op-guard-mode", "off", "--eval-seed", 0]

        def cold_run() -> float:
            for cache in [workspace.cache, *cluster.path.glob("node*/.cache")]:
                shutil.rmtree(cache, ignore_errors=True)
            os.sync()
            return run([*cluster.enter, *workspace.command(*flags, "--ray", ADDRESS)]).seconds

        seconds, reports = [], []
        for count, core in enumerate([cores[0], cores[-1]], start=1):
            cluster.add_node(f"node{count}", [core])
            samples = [cold_run() for _ in range(rounds)]
            seconds.append(statistics.median(samples))
            reports.append(workspace.report())
            cases = len(cases_of(reports[-1]))
            spread = f"{min(samples):.1f} to {max(samples):.1f}"
            print_row(
                f"{cases} cases, cold, on {count} of 2 nodes", f"{seconds[-1]:.1f} s ({spread})"
            )
        ratio = seconds[0] / seconds[1]
        print_row("Throughput of two nodes", f"{ratio:.2f}x", f"{TARGET}x", ratio >= TARGET)

        run(["taskset", "--cpu-list", cores[0], *workspace.command(*flags, "--no-perf")])
        same = all(verdicts(report) == verdicts(workspace.report()) for report in reports)
        print_row("Verdicts beside a local run's", "equal" if same else "differ", "equal", same)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["nodes", "sizes"])
    parser.add_argument("--operator", default=OPERATORS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--large", type=int, default=10_000, help="cases of the largest run")
    arguments = parser.parse_args()
    if arguments.only != "sizes":
        measure_nodes(arguments.operator, arguments.rounds)
    if arguments.only != "nodes":
        measure_sizes(arguments.large)


if __name__ == "__main__":
    main()
