"""Makes tasks and submissions in a test's own directory, and runs the real command on them."""

import json
import os
import subprocess
import sys
import textwrap
import zipfile
from dataclasses import dataclass
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
COMMAND = str(Path(sys.executable).parent / "kernel-bench")
IMPORTS = "import torch\nfrom torch import Tensor\n"


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str
    report: dict | None

    @property
    def operators(self):
        return {operator["operator"]: operator for operator in self.report["operators"]}

    @property
    def cases(self):
        """By id, as in "double_1"."""
        return {case["case_id"]: case for it in self.report["operators"] for case in it["cases"]}


class Harness:
    """A user with a home, a suite, a cache and reports of their own."""

    def __init__(self, directory):
        self.path = directory
        self.tasks = directory / "tasks"
        self.cache = directory / "home/.cache/kernel-bench"
        self.reports = directory / "reports"
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("XDG_")},
            "HOME": str(directory / "home"),
            "TMPDIR": str(directory / "tmp"),
            # Tests run side by side, and spinning threads would take each other's cores.
            "OMP_NUM_THREADS": "1",
        }
        for name in ["home", "tmp", "tasks"]:
            (directory / name).mkdir()

    def task(self, name, golden, cases=({},), **proto):
        """Each case is laid over one float32 input of 64 elements in [-1, 1]."""
        directory = self.tasks / name
        directory.mkdir(parents=True, exist_ok=True)
        name = directory.name
        proto = {"name": name, "inputs": [{"name": "x"}], "outputs": [{"name": "y"}], **proto}
        usual = {"input_shape": [[64]], "dtype": ["float32"], "value_range": [-1, 1]}
        cases = [{"case_id": i + 1, **usual, **case} for i, case in enumerate(cases)]
        (directory / "proto.yaml").write_text(yaml.safe_dump({"operator": proto}))
        (directory / "cases.yaml").write_text(yaml.safe_dump({"cases": cases}))
        (directory / "golden.py").write_text(IMPORTS + textwrap.dedent(golden))
        return directory

    def submission(self, code, name="submission", files=None):
        """A prebuilt one. `code` is its `__init__.py`, and `files` go beside that."""
        dist = self.path / name / "dist"
        dist.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(dist / "cann_bench-1.0-py3-none-any.whl", "w") as wheel:
            wheel.writestr("cann_bench/__init__.py", IMPORTS + textwrap.dedent(code))
            for file, content in (files or {}).items():
                wheel.writestr(f"cann_bench/{file}", content)
        return dist.parent

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [COMMAND, *map(str, arguments)],
            cwd=self.path,
            env=self.environment,
            text=True,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )

    def finish(self, process):
        try:
            stdout, stderr = process.communicate(timeout=300)
        finally:
            process.kill()
        file = self.reports / "run.json"
        report = json.loads(file.read_text()) if file.exists() else None
        return Result(process.returncode, stdout, stderr, report)

    def run(self, *arguments):
        return self.finish(self.start(*arguments))

    def start_evaluation(self, *flags):
        (self.reports / "run.json").unlink(missing_ok=True)
        return self.start("eval", "--task-dir", self.tasks, "--eval-code", "run", *flags)

    def evaluate(self, *flags):
        """With the default settings: timed, sandboxed and guarded."""
        return self.finish(self.start_evaluation(*flags))

    def check(self, *flags):
        """Untimed and unguarded, so that a candidate may be written in PyTorch."""
        return self.evaluate("--no-perf", "--torch-op-guard-mode", "off", *flags)
