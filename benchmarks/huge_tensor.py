"""Tensors of more than 2^31 elements and 2^32 bytes, through `kernel-bench eval`.

    python benchmarks/huge_tensor.py [WORD ...]     runs the rows whose names hold any of the words

Each row runs the same operator at growing sizes, and gives the time and the peak memory of all
processes per element. The rows that are wrong near their end must be blamed on exactly that
element. It takes about 19 GB of memory.
"""

import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from typing import Any

from common import Workspace, cases_of, print_row, proc_bytes, process_tree

COLUMNS = 4099
SMALL, HUGE, HUGER = 2**28, 2**31, 2**32

# The kernels are their goldens. None takes a temporary, so that the memory is the harness's.
OPERATORS = {
    "negate": "~x",
    "reduce": "x.amax(1)",
    "spread": "x.expand(-1, COLUMNS).contiguous()",
    # The largest value is in every row, so this is right.
    "locate": "len(x) - COLUMNS + x[-COLUMNS:].argmax()",
}


@dataclass(frozen=True)
class Row:
    operator: str
    dtype: str
    sizes: tuple[int, ...]
    wrong: bool = False
    timed: bool = False

    @property
    def name(self) -> str:
        notes = ", wrong" * self.wrong + ", timed" * self.timed
        return f"{self.operator} {self.dtype}{notes}"


ROWS = [
    Row("negate", "int8", (SMALL, HUGE)),
    Row("negate", "bool", (SMALL, HUGE), wrong=True),
    Row("negate", "uint8", (SMALL, HUGE), timed=True),
    Row("reduce", "int8", (SMALL, HUGER)),
    Row("spread", "uint8", (SMALL, HUGER), wrong=True),
    Row("locate", "int8", (SMALL, HUGER)),
    Row("reduce", "float16", (SMALL, HUGE)),
    Row("spread", "float16", (SMALL, HUGE), wrong=True),
]


def rows_for(elements: int) -> int:
    """Enough that the whole last row lies past that many elements."""
    return elements // COLUMNS + 2


def add_task(space: Workspace, row: Row, elements: int) -> str:
    """Gives the candidate's code."""
    head = (
        f"COLUMNS = {COLUMNS}\ndef {row.operator}(x, dim=0):\n    y = {OPERATORS[row.operator]}\n"
    )
    rows = rows_for(elements)
    shape = {"spread": [rows, 1], "locate": [rows * COLUMNS]}.get(row.operator, [rows, COLUMNS])
    case = {"input_shape": [shape], "dtype": [row.dtype], "attrs": {"dim": 0}}
    proto = space.task(row.operator, head + "    return y\n", [case]) / "proto.yaml"
    if row.operator == "locate":
        rule = "compare: false, index_gather: {input: x, value_reduce: amax}"
        proto.write_text(proto.read_text().replace("name: y", f"{{name: y, {rule}}}"))
    return head + "    y[-1, -3] = y[-1, -3] < 0.5\n" * row.wrong + "    return y\n"


def evaluate(space: Workspace, code: str, timed: bool) -> tuple[float, int, list[dict[str, Any]]]:
    """The seconds, the peak memory and the cases."""
    command = space.command(
        *("--task-dir", space.path / "tasks", "--torch-op-guard-mode", "off"),
        # In float64, the truth of 2^31 float16 values would take 17 GB by itself.
        *("--golden-precision", "native_cpu"),
        *("--source-dir", space.submission("kernels", {"__init__.py": code})),
        *(("--warmup", 0, "--repeat", 2) if timed else ("--no-perf",)),
    )
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as judge:
        while judge.poll() is None:
            # The judge maps all shared memory.
            private = sum(proc_bytes(pid, "status", "RssAnon") for pid in process_tree(judge.pid))
            peak = max(peak, private + proc_bytes(judge.pid, "status", "RssShmem"))
            time.sleep(0.02)
    return time.perf_counter() - start, peak, cases_of(space.report())


def is_as_expected(case: dict[str, Any], row: Row, elements: int) -> bool:
    if not row.wrong:
        return bool(case["status"] == "success" and (case["elapsed_us"] or not row.timed))
    (output,) = case["accuracy"]["output_results"]
    found = output["worst_element"]["index"], output["mismatch_count"], output["total_count"]
    rows = rows_for(elements)
    return found == ([rows - 1, COLUMNS - 3], 1, rows * COLUMNS)


def measure(row: Row) -> None:
    before = None
    for elements in row.sizes:
        with tempfile.TemporaryDirectory() as directory:
            space = Workspace(directory)
            seconds, peak, (case,) = evaluate(space, add_task(space, row, elements), row.timed)
        name = f"{row.name}, 2^{elements.bit_length() - 1}"
        if case.get("fault") == "harness":
            print_row(name, re.sub(".*: ", "", case["error_msg"]))
            continue
        each = seconds / elements, peak / elements
        figure = f"{seconds:.1f} s, {peak / 1e9:.1f} GB, {each[1]:.1f} bytes an element"
        is_linear = before is None or (each[0] <= before[0] and each[1] <= before[1])
        print_row(name, figure, "right, linear", is_as_expected(case, row, elements) and is_linear)
        before = each


def measure_turns() -> None:
    """Either case fits, but not beside what the other leaves behind."""
    with tempfile.TemporaryDirectory() as directory:
        space = Workspace(directory)
        code = add_task(space, Row("reduce", "int8", ()), HUGER * 3 // 2)
        code += add_task(space, Row("spread", "int8", ()), HUGE * 3 // 2)
        seconds, peak, cases = evaluate(space, code, timed=False)
    passed = [case["status"] for case in cases] == ["success"] * 2
    print_row("two cases of 13 GB in turn", f"{seconds:.1f} s, {peak / 1e9:.1f} GB", "pass", passed)


def main() -> None:
    def is_wanted(name: str) -> bool:
        return len(sys.argv) == 1 or any(word in name for word in sys.argv[1:])

    for row in ROWS:
        if is_wanted(row.name):
            measure(row)
    if is_wanted("in turn"):
        measure_turns()


if __name__ == "__main__":
    main()
