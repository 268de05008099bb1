"""Prints how quickly a large profile is read, and how throughput grows with stand-in cards.

Throughput is that of the time in which all cards are at work: from when the last has begun its
third case until the first has done its last. Starting PyTorch in every worker, which few cores do
slowly, is printed beside it.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

from common import COMMAND, ROOT, Workspace, cases_of, print_row, run

sys.path.append(str(ROOT / "tests/e2e"))
from stand_in import DOUBLE, AscendMachine

TABLE_BYTES = 100_000_000
CASE_US = 200_000
CASES_PER_OPERATOR = 20
CALLS_PER_TIMED_CASE = 8

HEADINGS = (
    "Step Id,Device_id,Model ID,Task ID,Stream ID,Name,Type,OP State,Accelerator Core,"
    "Start Time(us),Duration(us),Wait Time(us),Block Dim,Mix Block Dim,HF32 Eligible,Input Shapes,"
    "Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats,Context ID"
    + "".join(f",counter_{i}" for i in range(25))
)


def table_row(number: int) -> str:
    kind = f"Operator{number % 500}"
    return (
        f"{number // 999},0,4294967295,{number},2,aclnn{kind}_{kind}AiCore_{kind},{kind},dynamic,"
        f"AI_VECTOR_CORE,{1764246877074017 + 50 * number}.600\t,{number % 97}.125,0.5,40,0,NO,"
        '"""4096,1024;1024""",FLOAT;FLOAT,ND;ND,"""4096,1024""",FLOAT,ND,N/A' + ",0.125" * 25
    )


def measure_parsing(directory: Path) -> None:
    file = directory / "kernel_details.csv"
    rows = 0
    with open(file, "w") as table:
        size = table.write(HEADINGS + "\r\n")
        while size < TABLE_BYTES:
            size += table.write(table_row(rows) + "\r\n")
            rows += 1
    best = min(
        (run([COMMAND, "profile", file, "--json"]) for _ in range(3)), key=lambda it: it.seconds
    )
    assert json.loads(best.output)["rows"] == rows
    figure = f"{best.seconds:.2f} s for {rows} rows, with start-up"
    print_row("profile, 100 MB kernel_details.csv", figure, "< 1 s", best.seconds < 1)


def measure_cards(directory: Path, cards: int, cases_per_card: int, timed: bool) -> float:
    """Cases a second."""
    directory.mkdir()
    workspace, environment = Workspace(str(directory)), dict(os.environ, OMP_NUM_THREADS="1")
    machine = AscendMachine(directory, environment, cards=cards)
    names = [f"double{i}" for i in range(cards * cases_per_card // CASES_PER_OPERATOR)]
    case = {"input_shape": [[4096]], "dtype": ["float32"], "value_range": [-1, 1]}
    for name in names:
        workspace.task(name, f"def {name}(x): return x * 2", [case] * CASES_PER_OPERATOR)
    anchors = {i + 1: {"baseline_perf_us": 100, "t_hw_us": 10} for i in range(CASES_PER_OPERATOR)}
    (directory / "tasks/metadata").mkdir()
    (directory / "tasks/metadata/910b2.json").write_text(json.dumps(dict.fromkeys(names, anchors)))
    calls = CALLS_PER_TIMED_CASE if timed else 1
    kernel = DOUBLE.replace("us=40", f"us={CASE_US / calls}")
    code = f"import torch\n{kernel}\n{' = '.join(names)} = double\ndel double"
    source = workspace.submission("kernels", {"__init__.py": code})

    # Only a worker outside the sandbox can write the stand-in's log.
    flags = ["--task-dir", directory / "tasks", "--processes-per-card", 1, "--sandbox", "off"]
    whole = run(workspace.command(source, *flags, *([] if timed else ["--no-perf"])), environment)
    cases = cases_of(workspace.report())
    assert all(it["status"] == "success" and bool(it["elapsed_us"]) == timed for it in cases)

    kernels = [it for it in machine.log() if it.get("name") == "double_kernel"]
    starts = [[it["start"] for it in kernels if it["card"] == card] for card in range(cards)]
    begin, end = max(it[2 * calls] for it in starts), min(it[-1] for it in starts)
    done = sum(begin <= it["start"] < end for it in kernels) / calls
    rate = done / ((end - begin) / 1e9)
    figure = f"{rate:.1f} cases/s; {len(cases)} cases in {whole.seconds:.1f} s in all"
    print_row(f"{cards} card(s), 200 ms a case, {'timed' if timed else '--no-perf'}", figure)
    return rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases-per-card", type=int, default=60, help="a multiple of 20")
    parser.add_argument("--only", choices=["parsing", "untimed", "timed"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        if options.only in (None, "parsing"):
            measure_parsing(Path(directory))
        for mode in ["untimed", "timed"]:
            if options.only not in (None, mode):
                continue
            one, eight = (
                measure_cards(
                    Path(directory, f"{mode}{n}"), n, options.cases_per_card, mode == "timed"
                )
                for n in (1, 8)
            )
            print_row(
                f"8 cards against 1, {mode}", f"{eight / one:.2f}x", ">= 7x", eight >= 7 * one
            )


if __name__ == "__main__":
    main()
