"""Prints how loading, selecting and drawing hidden cases grow with the work.

Each row has the time and the judge's peak memory for the least input, and for two sizes ten
times apart. The exit status is 1 if either grows over twice as fast as the work.
"""

import csv
import json
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from common import Workspace, print_row, run

Command = list[Any]

# The peak of a whole run would be a worker's, which has PyTorch. Its first argument is the status.
JUDGE = """
import sys
from kernel_eval.cli import main
expected = int(sys.argv.pop(1))
status = main()
print(open("/proc/self/status").read())
sys.exit(status != expected)
"""
GOLDEN = "import torch\n\ndef {name}(x: torch.Tensor, k: int = 1):\n    return x * k\n"
SPACE = """families:
  - let: {x: "shape(int(2, 4), 1K, 8K)"}
    require: ["x[0] >= 2"]
    input_shape: [x]
    dtype: choice(float16, float32)
    attrs: {k: "int(1, 9)"}
"""
MOST_GROWTH = 20
# Below these, the difference between two runs is noise.
LEAST_SECONDS, LEAST_MIB = 0.05, 2


def write_task(directory: Path, count: int, forms: list[str]) -> None:
    name = directory.name
    cases = [
        {
            "operator": name,
            "case_id": i,
            "input_shape": [[64 + i % 97, 32 + i // 97]],
            "dtype": ["float32"],
            "attrs": {"k": i % 9},
            "value_range": [[-1, 0.5]],
            "note": f"Case {i}",
        }
        for i in range(1, count + 1)
    ]
    rows = [{k: v if isinstance(v, str) else json.dumps(v) for k, v in it.items()} for it in cases]
    directory.mkdir(parents=True)
    (directory / "proto.yaml").write_text(f"operator: {{name: {name}, inputs: [{{name: x}}]}}")
    (directory / "golden.py").write_text(GOLDEN.format(name=name))
    if "yaml" in forms:
        entries = ["\n  ".join(f"{key}: {text}" for key, text in row.items()) for row in rows]
        (directory / "cases.yaml").write_text("\n- ".join(["cases:", *entries]))
    if "csv" in forms:
        with (directory / "cases.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
    if "space" in forms:
        (directory / "space.yaml").write_text(SPACE)


class Commands:
    """Each begins with the status that it must end with."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.right = workspace.submission("right", {"__init__.py": "op0 = lambda x, k: x * k"})
        wrong = "".join(f"op{number} = lambda x, k: x + 9\n" for number in range(500))
        self.wrong = workspace.submission("wrong", {"__init__.py": wrong})
        self.hardware = ""
        cost(self.hidden(0))
        self.hardware = workspace.report()["hardware"]

    def suite(self, tasks: int, cases: int, *forms: str) -> Path:
        root = self.workspace.path / "-".join([f"{tasks}x{cases}", *forms])
        if root.exists():
            return root
        for number in range(tasks):
            write_task(root / f"op{number}", cases, list(forms))
        if "metadata" in forms:
            times = {i: {"baseline_perf_us": 9.5, "t_hw_us": 0.1} for i in range(1, cases + 1)}
            anchors = json.dumps({f"op{number}": times for number in range(tasks)}, indent=2)
            (root / "metadata").mkdir()
            (root / f"metadata/{self.hardware}.json").write_text(anchors)
        return root

    def listing(self, words: str, tasks: int, cases: int, *forms: str) -> Command:
        return [0, *words.split(), "--task-dir", self.suite(tasks, cases, *forms)]

    def by_name(self, tasks: int) -> Command:
        names = ",".join(f"op{number}" for number in range(tasks))
        return self.listing(f"list --operator {names}", tasks, 20, "yaml")

    def evaluation(self, source: Path, root: Path, *flags: Any) -> Command:
        shutil.rmtree(self.workspace.cache, ignore_errors=True)
        untimed = ["--no-perf", "--torch-op-guard-mode", "off"]
        return self.workspace.command(source, "--task-dir", root, *untimed, *flags)[1:]

    def planning(self, tasks: int, cases: int) -> Command:
        """Loads, plans and reports every case, and runs one."""
        root = self.suite(tasks, cases, "yaml", "metadata")
        return [1, *self.evaluation(self.wrong, root, "--stop-at-first-failure")]

    def hidden(self, count: int, *forms: str) -> Command:
        root = self.suite(1, 20, "yaml", *forms)
        return [0, *self.evaluation(self.right, root, "--hidden", count)]

    def public(self, count: int) -> Command:
        root = self.suite(1, 20 + count, "yaml")
        return [0, *self.evaluation(self.right, root)]


def cost(command: Command) -> tuple[float, float]:
    """Seconds and MiB."""
    result = run([sys.executable, "-c", JUDGE, *command])
    return result.seconds, int(result.output.split("VmHWM:")[1].split()[0]) / 1024


def measure(label: str, sizes: list[int], command: Callable[[int], Command]) -> bool:
    least, small, large = costs = [cost(command(size)) for size in sizes]
    growth = max(
        (large[i] - least[i]) / max(small[i] - least[i], noise)
        for i, noise in enumerate([LEAST_SECONDS, LEAST_MIB])
    )
    figure = ", ".join(f"{seconds:.2f} s {mib:.0f} MiB" for seconds, mib in costs)
    print_row(label, figure, f"{growth:.0f}x of {MOST_GROWTH}x", growth <= MOST_GROWTH)
    return growth <= MOST_GROWTH


def main() -> int:
    cases, tasks, hidden = [1, 1000, 10_000], [1, 50, 500], [0, 80, 800]
    with tempfile.TemporaryDirectory() as directory:
        it = Commands(Workspace(directory))
        groups: dict[str, tuple[list[int], dict[str, Callable[[int], Command]]]] = {
            "One task of 1, 1,000 and 10,000 cases": (
                cases,
                {
                    "list, YAML": lambda n: it.listing("list", 1, n, "yaml"),
                    "list, CSV": lambda n: it.listing("list", 1, n, "csv"),
                    "list --cases, both files": lambda n: it.listing(
                        "list --cases", 1, n, "yaml", "csv"
                    ),
                    "info --json": lambda n: it.listing("info --json", 1, n, "yaml"),
                    "eval with metadata, to the first failure": lambda n: it.planning(1, n),
                },
            ),
            "1, 50 and 500 tasks of 20 cases": (
                tasks,
                {
                    "list, CSV": lambda n: it.listing("list", n, 20, "csv"),
                    "list, YAML, naming each task": it.by_name,
                    "eval with metadata, to the first failure": lambda n: it.planning(n, 20),
                },
            ),
            "20 small cases and 0, 80 and 800 more": (
                hidden,
                {
                    "public": it.public,
                    "hidden, from a space": lambda n: it.hidden(n, "space"),
                    "hidden, varied": it.hidden,
                },
            ),
        }
        met = []
        for heading, (sizes, commands) in groups.items():
            print(heading)
            met += [measure(f"  {label}", sizes, command) for label, command in commands.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
