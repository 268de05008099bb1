"""Runs many cases, a tenth of them faulting, and checks that the judge comes through unharmed."""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from common import ROOT, Workspace, cases_of, print_row, proc_bytes, process_tree

TIMEOUT_SECONDS = 2
MEMORY_LIMIT_GB = 0.35
FLAT_BYTES = 32 << 20

# Whose fault each is, and its failure_type. The submission's are in tests/e2e/faulty_kernel.py.
CRASH = ("candidate", "subprocess_failure")
FAULTS = {
    "segfault": CRASH,
    "spin": ("candidate", "timeout"),
    "abort": CRASH,
    "golden raises": ("task", "skipped"),
    "exit": CRASH,
    "hog": ("candidate", "oom_killed"),
    "raise": ("candidate", "compile_runtime_error"),
    "fork": CRASH,
    "golden hangs": ("task", "skipped"),
    "flood": CRASH,
    "garbage": CRASH,
    "wrong": ("candidate", "precision_mismatch"),
    "golden dies": ("task", "skipped"),
    "litter": CRASH,
}

GOLDEN = """
import os, sys, time

def copy(x: torch.Tensor, fault: str = ""):
    if fault == "golden raises":
        raise ValueError(fault)
    if fault == "golden hangs":
        print("hanging since", time.monotonic(), file=sys.stderr)
        time.sleep(600)
    if fault == "golden dies":
        os.abort()
    return x.clone()
"""

SPIN = """
def spin():
    print("hanging since", time.monotonic(), file=sys.stderr)
    while True:
        pass

FAULTS["spin"] = spin
"""


@dataclass
class Observations:
    # By case number, on the clock that all processes share.
    finished: dict[int, float] = field(default_factory=dict)
    # The judge's, after each case.
    private_bytes: list[int] = field(default_factory=list)
    descriptors: list[int] = field(default_factory=list)
    # Each with its start time, since ids are reused.
    processes: set[tuple[int, str]] = field(default_factory=set)


def start_time(pid: int) -> str:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[19]
    except OSError:
        return ""


def observe(command: list[str], scratch: Path) -> Observations:
    seen = Observations()
    environment = {**os.environ, "TMPDIR": str(scratch)}
    judge = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, env=environment
    )

    def note_processes() -> None:
        while judge.returncode is None:
            seen.processes.update((pid, start_time(pid)) for pid in process_tree(judge.pid))
            time.sleep(0.1)

    watcher = threading.Thread(target=note_processes, daemon=True)
    watcher.start()
    assert judge.stderr
    for line in judge.stderr:
        if found := re.match(r"\[\d+/\d+\] copy_(\d+) ", line):
            seen.finished[int(found[1])] = time.monotonic()
            seen.private_bytes.append(proc_bytes(judge.pid, "status", "RssAnon"))
            seen.descriptors.append(len(os.listdir(f"/proc/{judge.pid}/fd")))
        else:
            print(line, end="", file=sys.stderr)
    judge.wait()
    watcher.join()
    return seen


def medians_by_fifth(values: list[int]) -> list[int]:
    size = len(values) // 5
    return [sorted(values[i * size : (i + 1) * size])[size // 2] for i in range(5)]


def lateness(cases: list[dict[str, Any]], seen: Observations) -> list[float]:
    """From each hang's deadline until its case was reported."""
    return [
        seen.finished[case["case_number"]] - float(found[1]) - TIMEOUT_SECONDS
        for case in cases
        if (found := re.search(r"hanging since (\S+)", case["error_msg"] or ""))
    ]


def assess(
    faults: list[str], cases: list[dict[str, Any]], seen: Observations, files: list[Path]
) -> list[tuple[str, str, str, bool]]:
    expected = [(i + 1, *FAULTS.get(fault, (None, None))) for i, fault in enumerate(faults)]
    found = [(case["case_number"], case["fault"], case["failure_type"]) for case in cases]
    for case, record in zip(cases, found, strict=True):
        if record not in expected:
            print(f"unexpected: {record}: {case['error_msg']}", file=sys.stderr)
    right = len(set(found) & set(expected))
    memory, descriptors = medians_by_fifth(seen.private_bytes), medians_by_fifth(seen.descriptors)
    alive = [pid for pid, start in seen.processes if start and start_time(pid) == start]
    late = lateness(cases, seen)
    return [
        ("Cases with the right record", f"{right} of {len(faults)}", "all", found == expected),
        (
            "Judge's private memory, by fifth of the run",
            ", ".join(f"{size / 2**20:.1f}" for size in memory) + " MiB",
            f"+{FLAT_BYTES >> 20} MiB",
            memory[-1] - memory[0] <= FLAT_BYTES,
        ),
        (
            "Judge's descriptors, by fifth of the run",
            ", ".join(map(str, descriptors)),
            "flat",
            descriptors[-1] <= descriptors[0],
        ),
        ("Processes left", f"{len(alive)} of {len(seen.processes)} seen", "0", not alive),
        ("Scratch files and journals left", str(len(files)), "0", not files),
        (
            "Latest report of a hang, after its deadline",
            f"{max(late, default=float('nan')):.3f} s, of {len(late)} hangs",
            "1 s",
            bool(late) and max(late) <= 1,
        ),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=2000, help="at least 20 [2000]")
    count = parser.parse_args().cases
    if count < 20:
        parser.error("--cases must be at least 20")
    kinds = itertools.cycle(FAULTS)
    faults = [next(kinds) if i % 10 == 4 else "" for i in range(count)]
    usual = {"input_shape": [[4096]], "dtype": ["float32"], "value_range": [-1, 1]}

    with tempfile.TemporaryDirectory() as directory:
        space = Workspace(directory)
        task = space.task("copy", GOLDEN, [{**usual, "attrs": {"fault": it}} for it in faults])
        kernel = (ROOT / "tests/e2e/faulty_kernel.py").read_text()
        source = space.submission("faulty", {"__init__.py": kernel + SPIN})
        scratch = space.path / "scratch"
        scratch.mkdir()
        limits = ["--timeout-per-operator", TIMEOUT_SECONDS, "--memory-limit", MEMORY_LIMIT_GB]
        seen = observe(space.command(source, "--task-dir", task, *limits), scratch)
        report = space.report()
        files = [*scratch.iterdir(), *space.path.glob(".journals/*")]
        rows = assess(faults, cases_of(report), seen, files)

    print_row("Wall time", f"{report['wall_time']['total_s']:.0f} s")
    for row in rows:
        print_row(*row)
    return 0 if all(met for *_, met in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
