"""Prints the whole suite's figures, with the goldens as the candidate.

Overhead is wall time less the time inside the candidate. The totals come from runs of the whole
selection and include starting up; the figures for one operator come from runs of their own and do
not. The exit status is 1 if a target is missed.
"""

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from common import COMMAND, ROOT, Workspace, cases_of, print_row, run

Report = dict[str, Any]

GUARD_OFF = ["--torch-op-guard-mode", "off"]
TARGETS = {"empty cache": 5, "second run": 20}
EXAMPLE_TASKS = ["level1/exp", "level1/sigmoid", "level2/softmax", "level2/rms_norm"]
BASELINE_LINE = re.compile(r"(\d+/\d+) passed in ([\d.]+) s, ([\d.]+) s of it in the candidate")


def note(text: str) -> None:
    print(f"[{time.strftime('%H:%M:%S')}] {text}", file=sys.stderr, flush=True)


def judge(measure: str, figure: str, target: str, met: bool) -> bool:
    print_row(measure, figure, target, met)
    return met


def time_baseline(script: Path, task: Path) -> dict[str, Any]:
    """In a process for each task, so that one that it cannot run costs no other."""
    start = time.perf_counter()
    result = subprocess.run([sys.executable, "-B", script, task], capture_output=True, text=True)
    wall = time.perf_counter() - start
    found = BASELINE_LINE.search(result.stdout)
    if not found:
        return {"error": f"status {result.returncode}: {result.stderr.strip()[-200:]}"}
    seconds, candidate = float(found[2]), float(found[3])
    return {"passed": found[1], "overhead_s": seconds - candidate, "start_s": wall - seconds}


def baseline_results(script: Path, tasks: list[str], file: Path | None) -> dict[str, Any]:
    """Those of the tasks that it can run. `file` keeps them until the script or a task changes."""
    saved = json.loads(file.read_text()) if file and file.exists() else {}
    for position, task in enumerate(tasks, 1):
        directory = ROOT / "tasks" / task
        sources = [script, *(directory / it for it in ["proto.yaml", "cases.yaml", "golden.py"])]
        digest = hashlib.sha256(b"".join(it.read_bytes() for it in sources)).hexdigest()[:16]
        if saved.get(task, {}).get("digest") != digest or "error" in saved[task]:
            saved[task] = {"digest": digest, **time_baseline(script, directory)}
            if file:
                file.write_text(json.dumps(saved, indent=2) + "\n")
        result = saved[task]
        outcome = result.get("error") or f"{result['overhead_s']:.1f} s, {result['passed']} passed"
        note(f"Baseline {position}/{len(tasks)}, {task}: {outcome}")
    return {task: saved[task] for task in tasks if "error" not in saved[task]}


class Suite:
    def __init__(self, workspace: Workspace, tasks: list[str]) -> None:
        self.workspace = workspace
        self.tasks = tasks
        self.goldens = workspace.goldens_as_submission("--operator", ",".join(tasks))

    def evaluate(self, label: str, tasks: list[str], *flags: Any) -> tuple[float, Report]:
        """Gives the wall time too. Failed cases are printed, and do not end the benchmark."""
        command = self.workspace.command("--operator", ",".join(tasks), *flags)
        (self.workspace.path / "report.json").unlink(missing_ok=True)
        # The system writes the cache to disk in its own time, which is no part of the next run.
        os.sync()
        start, current, line = time.perf_counter(), "", ""
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as process:
            assert process.stderr
            for line in map(bytes.decode, process.stderr):
                found = re.match(r"(\[\d+/\d+\] )(\S+)_\d+ +(\S+)", line)
                if found and not found[3].startswith("passed"):
                    note(f"{label} {line.rstrip()}")
                elif found and found[2] != current:
                    note(f"{label} {found[1]}{(current := found[2])}")
        seconds = time.perf_counter() - start
        if not (self.workspace.path / "report.json").exists():
            sys.exit(f"{command} ended with status {process.returncode}: {line}")
        return seconds, self.workspace.report()

    def check_goldens(self, label: str, tasks: list[str], *flags: Any) -> tuple[float, Report]:
        return self.evaluate(label, tasks, self.goldens, *GUARD_OFF, "--no-perf", *flags)

    def operator_overhead(self, label: str, task: str) -> float:
        phases = self.check_goldens(label, [task])[1]["wall_time"]["phases"]
        apart = ["candidate", "starting workers", "build"]
        return float(sum(seconds for name, seconds in phases.items() if name not in apart))

    def empty_cache(self) -> None:
        shutil.rmtree(self.workspace.cache, ignore_errors=True)


def passed_text(report: Report) -> str:
    return f"{report['passed_cases']} of {report['total_cases']} cases passed"


def all_passed(report: Report) -> bool:
    return bool(report["passed_cases"] == report["total_cases"])


def measure_totals(suite: Suite, baseline: dict[str, Any]) -> list[bool]:
    theirs = sum(it["overhead_s"] for it in baseline.values())
    theirs += min(it["start_s"] for it in baseline.values())
    print_row("Baseline overhead", f"{theirs:.1f} s over {len(baseline)} operators")
    met = []
    suite.empty_cache()
    for label, target in TARGETS.items():
        seconds, report = suite.check_goldens(label, list(baseline))
        phases = report["wall_time"]["phases"]
        ours = seconds - phases["candidate"]
        figure = f"{ours:.1f} s: {theirs / ours:.1f}x; {passed_text(report)}"
        enough = theirs / ours >= target and all_passed(report)
        met.append(judge(f"Overhead, {label}", figure, f"{target}x", enough))
        print("    " + ", ".join(f"{name} {spent:.1f}" for name, spent in phases.items()))
    cached = sum(file.stat().st_size for file in suite.workspace.cache.rglob("*"))
    print_row("Cache", f"{cached / 1e9:.2f} GB")
    return met


def measure_operators(suite: Suite, baseline: dict[str, Any]) -> None:
    """Follows measure_totals(), so that a second run finds what the cap let the cache keep."""
    second = {task: suite.operator_overhead("second run, alone", task) for task in baseline}
    first = {}
    for task in baseline:
        suite.empty_cache()
        first[task] = suite.operator_overhead("empty cache, alone", task)

    def print_operators(heading: str, tasks: list[str]) -> None:
        print(f"\n{heading:<46}{'Baseline':>10}{'Empty cache':>20}{'Second run':>20}")
        for task in tasks:
            theirs = baseline[task]["overhead_s"]
            cells = [f"{it[task]:.2f} s {theirs / it[task]:6.1f}x" for it in (first, second)]
            print(f"{task:<46}{theirs:>8.1f} s{cells[0]:>20}{cells[1]:>20}", flush=True)

    print_operators("Overhead by operator", list(baseline))
    for label, ours in zip(TARGETS, (first, second), strict=True):
        ratios = sorted((baseline[task]["overhead_s"] / ours[task], task) for task in baseline)
        print_operators(f"The worst ratios, {label}", [task for _, task in ratios[:10]])
    print()


def check_keys(suite: Suite) -> list[bool]:
    met = []
    for number in (1, 2, 3):
        _, report = suite.check_goldens(f"key {number}", suite.tasks, "--eval-seed", -1)
        met.append(judge(f"Fresh key {number}", passed_text(report), "all", all_passed(report)))
    return met


def check_bounds(suite: Suite) -> list[bool]:
    examples = [task for task in suite.tasks if task in EXAMPLE_TASKS]
    runs = {"goldens": (suite.tasks, [suite.goldens, *GUARD_OFF])}
    if examples:
        runs["example kernels"] = (examples, [ROOT / "examples/cpu_kernels"])
    met = []
    for label, (tasks, flags) in runs.items():
        cases = cases_of(suite.evaluate(f"{label}, timed", tasks, *flags)[1])
        timed = [case for case in cases if case["elapsed_us"] is not None and case["t_hw_us"]]
        ratios = sorted((case["elapsed_us"] / case["t_hw_us"], case["case_id"]) for case in timed)
        below = sum(ratio < 1 for ratio, _ in ratios)
        figure = f"{below} of {len(cases)} cases; {len(cases) - len(timed)} lack a time or a bound"
        met.append(judge(f"Under t_hw_us, {label}", figure, "0", not below and timed == cases))
        print("    " + ", ".join(f"{name} {ratio:.2f}x" for ratio, name in ratios[: below + 3]))
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("baseline", nargs="?", type=Path, help="the eager evaluator's script, to measure overhead")
    add("--operator", nargs="+", action="extend", default=[], help="only these operators")
    add("--baseline-results", type=Path, help="a file that keeps the baseline's times for reuse")
    add("--totals-only", action="store_true", help="leave out the runs of single operators")
    add("--keys", action="store_true", help="check that the goldens pass under three fresh keys")
    add("--bounds", action="store_true", help="check that no golden or example beats its t_hw_us")
    arguments = parser.parse_args()
    if not (arguments.baseline or arguments.keys or arguments.bounds):
        parser.error("give a baseline script, --keys or --bounds")

    selection = [flag for name in arguments.operator for flag in ("--operator", name)]
    listing = json.loads(run([COMMAND, "list", "--json", *selection]).output)
    tasks = [task["rel_path"] for task in listing]
    met = []
    with tempfile.TemporaryDirectory() as directory:
        suite = Suite(Workspace(directory), tasks)
        if arguments.baseline:
            baseline = baseline_results(arguments.baseline, tasks, arguments.baseline_results)
            if left_out := [task for task in tasks if task not in baseline]:
                met.append(
                    judge("Left out, as the baseline failed", ", ".join(left_out), "", False)
                )
            met += measure_totals(suite, baseline) if baseline else []
            if baseline and not arguments.totals_only:
                measure_operators(suite, baseline)
        met += check_keys(suite) if arguments.keys else []
        met += check_bounds(suite) if arguments.bounds else []
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
