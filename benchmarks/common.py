"""What the benchmarks share: running the command, and making tasks and submissions for it."""

import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[1]
COMMAND = str(Path(sys.executable).parent / "kernel-bench")


@dataclass
class Run:
    seconds: float
    peak_bytes: int
    output: str


def run(command: list[Any], environment: dict[str, str] | None = None, statuses: Any = (0,)) -> Run:
    """Times a whole process. The peak memory is that of the largest single process."""
    start = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env={**os.environ, **(environment or {})},
    )
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        sys.exit(f"{command} ended with status {process.returncode}:\n{output[-3000:]}")
    return Run(seconds, usage.ru_maxrss * 1024, output)


class Workspace:
    """A scratch directory with its own cache and reports."""

    def __init__(self, directory: str) -> None:
        self.path = Path(directory)
        self.cache = self.path / "cache"

    def command(self, *flags: Any) -> list[str]:
        places = ["--cache-dir", self.cache, "--reports-dir", self.path, "--eval-code", "report"]
        return list(map(str, [COMMAND, "eval", *flags, *places]))

    def evaluate(self, *flags: Any) -> tuple[Run, dict[str, Any]]:
        return run(self.command(*flags)), self.report()

    def report(self) -> dict[str, Any]:
        return json.loads((self.path / "report.json").read_text())

    def submission(self, name: str, files: dict[str, str | bytes]) -> Path:
        """A prebuilt submission whose package holds `files`."""
        dist = self.path / name / "dist"
        dist.mkdir(parents=True)
        with zipfile.ZipFile(dist / "cann_bench-1.0-py3-none-any.whl", "w") as wheel:
            for file, content in files.items():
                wheel.writestr(f"cann_bench/{file}", content)
        return dist.parent

    def goldens_as_submission(self, *selection: Any) -> Path:
        directory = Path(tempfile.mkdtemp(prefix="goldens-", dir=self.path))
        run([COMMAND, "golden-submission", directory, *selection])
        return directory

    def task(
        self, name: str, golden: str, cases: list[dict[str, Any]], outputs: Any = ({"name": "y"},)
    ) -> Path:
        """A task of one input, in the suite `self.path / "tasks"`."""
        directory = self.path / "tasks" / name
        directory.mkdir(parents=True)
        proto = {"name": name, "inputs": [{"name": "x"}], "outputs": list(outputs)}
        numbered = [{"operator": name, "case_id": i + 1, **case} for i, case in enumerate(cases)]
        (directory / "proto.yaml").write_text(yaml.safe_dump({"operator": proto}))
        (directory / "cases.yaml").write_text(yaml.safe_dump({"cases": numbered}))
        (directory / "golden.py").write_text(f"import torch\n\n{golden}\n")
        return directory


def cases_of(report: dict[str, Any]) -> list[dict[str, Any]]:
    return [case for operator in report["operators"] for case in operator["cases"]]


def process_tree(pid: int) -> list[int]:
    try:
        lists = [file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return []
    return [pid, *(p for child in " ".join(lists).split() for p in process_tree(int(child)))]


def proc_bytes(pid: int, file: str, field: str) -> int:
    """A size from /proc, or 0 if the process has gone."""
    try:
        return int(Path(f"/proc/{pid}/{file}").read_text().split(f"\n{field}:")[1].split()[0]) << 10
    except (OSError, IndexError):
        return 0


def print_row(measure: str, figure: str, target: str = "", met: bool | None = None) -> None:
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"{measure:<46}{figure:<50}{target:<16}{verdict}".rstrip(), flush=True)
