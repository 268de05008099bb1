"""What the tests of faults and of resuming share."""

import contextlib
import re
import time
from pathlib import Path

KERNEL = Path(__file__).with_name("faulty_kernel.py").read_text()


GOLDEN = """
import os, pathlib, time

def copy(x: Tensor, fault: str = ""):
    if fault.startswith("golden: ") and not x.is_meta:
        exec(fault.removeprefix("golden: "))
    return x.clone()
"""


def copy_task(harness, faults):
    """One case for each of `faults`: a name in faulty_kernel.py, "golden: CODE", or "" for none."""
    attrs = [{"name": "fault", "type": "string"}]
    return harness.task("copy", GOLDEN, [{"attrs": {"fault": it}} for it in faults], attrs=attrs)


def buildable(harness, script):
    source = harness.path / "buildable"
    source.mkdir()
    (source / "build.sh").write_text(script)
    return source


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def processes_of(harness):
    """Every worker and build has its scratch directory, or its parent, in its environment."""
    found = []
    scratch = str(harness.path / "tmp")
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if scratch.encode() in (process / "environ").read_bytes():
                found.append(process.name)
    return found


def leftovers(harness):
    return [*processes_of(harness), *(harness.path / "tmp").iterdir()]


def journals(harness):
    return list(harness.reports.glob(".journals/*"))


def verdicts(result):
    keys = ["status", "fault", "failure_type", "accuracy"]
    return {name: [case[key] for key in keys] for name, case in result.cases.items()}


def cases_run(result):
    return sorted(map(int, re.findall(r"^\[\d+/\d+\] copy_(\d+) ", result.stderr, re.MULTILINE)))
