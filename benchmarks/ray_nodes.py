"""Prints the throughput of a Ray cluster of two one-core nodes beside that of one such node."""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
from typing import Any

from common import ROOT, Workspace, cases_of, print_row, run

sys.path.insert(0, str(ROOT / "tests/e2e"))
from ray_cluster import ADDRESS, Cluster

OPERATORS = "exp,sigmoid,softmax,rms_norm,gather,transpose"
TARGET = 1.7


def verdicts(report: dict[str, Any]) -> dict[str, str]:
    return {case["case_id"]: case["status"] for case in cases_of(report)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--operator", default=OPERATORS)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        sys.exit("this needs two cores")

    with tempfile.TemporaryDirectory() as directory, Cluster() as cluster:
        workspace = Workspace(directory)
        source = workspace.goldens_as_submission("--operator", arguments.operator)
        flags = [source, "--device", "cpu", "--torch-op-guard-mode", "off", "--eval-seed", 0]

        def cold_run() -> float:
            for cache in [workspace.cache, *cluster.path.glob("node*/.cache")]:
                shutil.rmtree(cache, ignore_errors=True)
            os.sync()
            return run([*cluster.enter, *workspace.command(*flags, "--ray", ADDRESS)]).seconds

        seconds, reports = [], []
        for count, core in enumerate([cores[0], cores[-1]], start=1):
            cluster.add_node(f"node{count}", [core])
            samples = [cold_run() for _ in range(arguments.rounds)]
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


if __name__ == "__main__":
    main()
