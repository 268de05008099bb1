"""Writing, rendering, comparing and ranking reports of 1,000 and 10,000 cases.

    python benchmarks/reports.py [DIRECTORY_TO_KEEP_THE_FILES_IN]

The reports are copies of two real cases. Each step is set against its unavoidable work: starting
the command, passing the JSON through Python's C parser or encoder, and writing as many bytes.
"""

import json
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from common import COMMAND, Workspace, cases_of, print_row, run

import kernel_eval
from kernel_eval.results import evaluation_of

Report = dict[str, Any]

# The cases, the operators, and whether all fail with a long message.
SHAPES = [(1_000, 50, False), (10_000, 500, False), (10_000, 1, False), (10_000, 500, True)]
SHAPES += [(10_000, 1, True)]
RUNS_ON_A_BOARD = 50
# A process starts with its parent's peak, and this one holds the reports.
PEAK_MIB = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)
"""
DOUBLE = "def double(x):\n    return x + x\n"
FAILING = """
def double(x):
    if len(x) == 7:
        raise ValueError("\\n".join(f"/src/op/<tile {i}> & 'é' is off" for i in range(100)))
    return x + x
"""


def real_report(workspace: Workspace) -> Report:
    cases = [{"input_shape": [[size]], "dtype": ["float32"]} for size in (1 << 18, 7)]
    return kernel_eval.evaluate(
        workspace.submission("kernels", {"__init__.py": FAILING}),
        task_dir=workspace.task("double", DOUBLE, cases),
        cache_dir=workspace.cache,
        torch_op_guard_mode="off",
    ).report


def enlarged(real: Report, cases: int, operators: int, failing: bool) -> Report:
    model = cases_of(real)[failing]
    draw = random.Random(1)

    def case(task: str, number: int) -> Report:
        copy = model | {"rel_path": task, "case_id": f"{task}_{number}"}
        if failing:
            return copy | {"error_msg": f"in case {number}: {model['error_msg']}"}
        samples = [model["elapsed_us"] * draw.uniform(0.9, 1.1) for _ in range(20)]
        return copy | {"timing": model["timing"] | {"samples_us": samples}}

    def operator(task: str) -> Report:
        own = [case(task, number + 1) for number in range(cases // operators)]
        return real["operators"][0] | {"rel_path": task, "operator": task, "cases": own}

    return real | {"operators": [operator(f"op{number}") for number in range(operators)]}


def least_seconds(action: Callable[[], Any], repeats: int = 2) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def copying_seconds(files: list[Path]) -> float:
    return least_seconds(lambda: [shutil.copy(it, it.parent / "copy") for it in files])


def print_step(measure: str, seconds: float, floor: float, remark: str = "") -> None:
    figure = f"{seconds:.3f} s, {seconds / floor:.1f} times {floor:.3f} s{remark}"
    print_row(f"  {measure}", figure, "2 times", seconds <= 2 * floor)


def print_command(arguments: list[Any], floor: Callable[[], float]) -> None:
    seconds = least_seconds(lambda: run([COMMAND, *arguments]))
    start = least_seconds(lambda: run([COMMAND, "--version"]))
    peak = run([sys.executable, "-c", PEAK_MIB, COMMAND, *arguments]).output.strip()
    print_step(arguments[0], seconds, start + floor(), f"; {peak} MiB")


def opening_seconds(page: str, directory: Path) -> float:
    """Until the first screen is painted."""
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    flags += ["--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
    flags += [f"--user-data-dir={directory / 'browser'}", f"--screenshot={directory / 'page.png'}"]
    return run(["chromium", *flags, "--window-size=1280,900", page]).seconds


def measure_report(report: Report, directory: Path, name: str) -> None:
    stem = directory / name
    files = [stem.with_suffix(suffix) for suffix in (".json", ".md", ".html")]
    saving = least_seconds(lambda: evaluation_of(report, 0).save(stem))
    encoding = least_seconds(lambda: json.dumps(report))
    parsing = least_seconds(lambda: json.loads(files[0].read_bytes()))
    sizes = ", ".join(f"{it.suffix[1:]} {it.stat().st_size / 1e6:.1f}" for it in files)
    print_row(name.replace("_", " "), sizes + " MB")
    print_step("JSON, Markdown and HTML", saving, encoding + copying_seconds(files))
    print_step("JUnit", least_seconds(evaluation_of(report, 0).junit), encoding)
    print_command(["report", files[0]], lambda: parsing + copying_seconds(files[1:]))
    print_command(["compare", files[0], files[0]], lambda: 2 * parsing)
    site = ["leaderboard", files[0], "-o", directory / "site"]
    print_command(site, lambda: parsing + copying_seconds(files[2:]))
    if shutil.which("chromium"):
        blank = opening_seconds("about:blank", directory)
        whole = opening_seconds(files[2].as_uri(), directory)
        print_row("  Opening the page in Chromium", f"{whole:.1f} s; a blank one {blank:.1f} s")


def measure_board(report: Report, directory: Path) -> None:
    files = [directory / f"run{number}.json" for number in range(RUNS_ON_A_BOARD)]
    for file in files:
        file.write_text(json.dumps(report | {"eval_code": file.stem}, indent=2))
    parsing = least_seconds(lambda: [len(json.loads(it.read_bytes())) for it in files])
    print_row(f"{RUNS_ON_A_BOARD} runs of {len(cases_of(report))} cases", "")
    site = directory / "site"
    print_command(
        ["leaderboard", *files, "-o", site],
        lambda: parsing + copying_seconds(list(site.glob("*.html"))),
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        directory = Path(sys.argv[1] if len(sys.argv) > 1 else scratch).absolute()
        directory.mkdir(exist_ok=True)
        real = real_report(Workspace(scratch))
        for cases, operators, failing in SHAPES:
            name = f"{cases}_{'failing' if failing else 'passing'}_cases_of_{operators}"
            measure_report(enlarged(real, cases, operators, failing), directory, name)
        measure_board(enlarged(real, *SHAPES[0]), directory)


if __name__ == "__main__":
    main()
