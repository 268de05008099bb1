"""How often `compare` fails two runs of the same kernels, and which slowdowns it notices.

python benchmarks/gate.py [RUNS]        runs examples/cpu_kernels
python benchmarks/gate.py REPORT...     takes reports of your own
"""

import copy
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from common import COMMAND, ROOT, Workspace, cases_of, print_row

SLOWDOWNS = [1.0, 1.1, 1.2, 1.3, 1.5]


def slowed(report: dict[str, Any], factor: float) -> dict[str, Any]:
    report = copy.deepcopy(report)
    for case in cases_of(report):
        if not (timing := case["timing"]):
            continue
        case["elapsed_us"] *= factor
        timing["median_us"] *= factor
        timing["samples_us"] = [sample * factor for sample in timing["samples_us"]]
    return report


def fails(old: Path, new: Path) -> bool:
    result = subprocess.run([COMMAND, "compare", old, new], capture_output=True, check=False)
    if result.returncode > 1:
        sys.exit(result.stderr.decode())
    return result.returncode == 1


def example_reports(workspace: Workspace, count: int) -> list[dict[str, Any]]:
    source = shutil.copytree(ROOT / "examples/cpu_kernels", workspace.path / "kernels")
    return [workspace.evaluate(source)[1] for _ in range(count)]


def main() -> None:
    arguments = sys.argv[1:] or ["5"]
    with tempfile.TemporaryDirectory() as directory:
        workspace = Workspace(directory)
        if arguments[0].isdigit():
            reports = example_reports(workspace, int(arguments[0]))
        else:
            reports = [json.loads(Path(file).read_bytes()) for file in arguments]
        files = {}
        for run, report in enumerate(reports):
            for factor in SLOWDOWNS:
                files[run, factor] = workspace.path / f"{run}-{factor}.json"
                files[run, factor].write_text(json.dumps(slowed(report, factor)))
        pairs = list(itertools.permutations(range(len(reports)), 2))
        for factor in SLOWDOWNS:
            failed = sum(fails(files[old, 1.0], files[new, factor]) for old, new in pairs)
            figure = f"{failed} of {len(pairs)} pairs of runs fail the gate"
            if factor == 1:
                print_row("The same kernels", figure, "0", failed == 0)
            else:
                print_row(f"All times {factor - 1:.0%} longer", figure)


if __name__ == "__main__":
    main()
