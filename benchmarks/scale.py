"""Shows that time and memory grow no faster than the count of cases, through each interface."""

import argparse
import random
import subprocess
import tempfile
import time
from contextlib import ExitStack

from common import Workspace, cases_of, print_row, proc_bytes
from features import HEADER, INTERFACES, Feature, Workload, open_interfaces

GROWTH = 10


def judge_megabytes(command: list[str]) -> float:
    """The peak of the command's own process, which alone holds all the records."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as judge:
        while judge.poll() is None:
            peak = max(peak, proc_bytes(judge.pid, "status", "VmHWM"))
            time.sleep(0.002)
    assert judge.returncode == 0
    return peak / 1e6


def measure(tasks: int, cases: int, interfaces: list[str]) -> dict[str, float]:
    """Seconds by interface, and the command's peak megabytes."""
    dice = random.Random(tasks)
    workloads = [
        Workload(Feature("scale"), str(i), [[dice.randint(1, 40), 100] for _ in range(cases)])
        for i in range(tasks)
    ]
    options = workloads[0].options
    figures = {}
    with tempfile.TemporaryDirectory() as directory, ExitStack() as stack:
        workspace = Workspace(directory)
        for workload in workloads:
            workload.write(workspace)
        code = HEADER + "".join(it.kernel for it in workloads)
        source = workspace.submission("kernels", {"__init__.py": code})
        for name, interface in open_interfaces(interfaces, workspace, source, stack):
            interface(options | {"case_id": 1})
            start = time.perf_counter()
            report = interface({key: it for key, it in options.items() if key != "operator"})
            figures[f"{name}, seconds"] = time.perf_counter() - start
            assert [it["status"] for it in cases_of(report)] == ["success"] * (tasks * cases)
        flags = ["--task-dir", workspace.path / "tasks", "--no-perf", "--torch-op-guard-mode=off"]
        figures["cli, the judge's MB"] = judge_megabytes(workspace.command(source, *flags))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--interfaces", nargs="+", default=INTERFACES)
    interfaces = parser.parse_args().interfaces
    for title, usual, large in [
        ("One task", (1, 1000), (1, 1000 * GROWTH)),
        ("Tasks of 20 cases", (50, 20), (50 * GROWTH, 20)),
    ]:
        before, after = measure(*usual, interfaces), measure(*large, interfaces)
        for name, figure in before.items():
            growth = after[name] / figure
            text = f"{figure:.2f} for 1,000 cases, {after[name]:.2f} for 10,000: {growth:.1f}x"
            print_row(f"{title}: {name}", text, f"{GROWTH}x", growth <= GROWTH)


if __name__ == "__main__":
    main()
