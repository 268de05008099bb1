"""How long the service takes to answer with 1,000 full-suite runs on its leaderboard.

One real job is stored, and copied with a summary that has every operator of the built-in suite.
"""

import contextlib
import json
import random
import re
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import yaml
from common import COMMAND, ROOT, Workspace, print_row

RUNS = 1000
TARGET_MS = 200
DOUBLE = "def double(x):\n    return x + x\n"


@contextlib.contextmanager
def serving(workspace: Workspace) -> Iterator[str]:
    places = ["--task-dir", workspace.path / "tasks", "--data-dir", workspace.path / "data"]
    flags = ["--cache-dir", workspace.cache, "--port", 0, "--torch-op-guard-mode", "off"]
    command = list(map(str, [COMMAND, "serve", *places, *flags]))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def fetch(url: str, body: bytes | None = None, headers: dict[str, str] | None = None) -> str:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(url, body, headers or {})) as answer:
        return str(answer.read().decode())


def store_one_job(workspace: Workspace) -> None:
    case = {"input_shape": [[64]], "dtype": ["float32"], "value_range": [-1, 1]}
    workspace.task("double", DOUBLE, [case])
    source = workspace.submission("kernels", {"__init__.py": DOUBLE})
    archive = Path(shutil.make_archive(str(source), "zip", source))
    with serving(workspace) as url:
        token = (workspace.path / "data/token").read_text().strip()
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/zip"}
        job = json.loads(fetch(f"{url}/v1/jobs", archive.read_bytes(), headers))
        fetch(f"{url}/v1/jobs/{job['id']}?wait=240", headers=headers)


def full_summaries(real: dict[str, Any], models: int) -> Iterator[str]:
    """The rows are those that src/board/run_summary.hpp describes."""
    protos = sorted(ROOT.glob("tasks/level*/*/proto.yaml"))
    operators = {file: yaml.safe_load(file.read_text())["operator"] for file in protos}
    draw = random.Random(1)

    def tally() -> list[float]:
        return [20, 20, 20, draw.gauss(0, 3), draw.uniform(50, 90), 0.2, 12]

    for run in range(RUNS):
        rows = [
            [
                file.parent.name,
                it["name"],
                int(file.parts[-3][-1]),
                it["category"],
                5,
                tally(),
                tally(),
            ]
            for file, it in operators.items()
        ]
        moment = (datetime(2026, 1, 1) + timedelta(hours=run)).isoformat()
        yield json.dumps(
            real | {"model": f"model-{run % models}", "timestamp": moment, "operators": rows}
        )


def fill(file: Path, models: int) -> None:
    with contextlib.closing(sqlite3.connect(file)) as database, database:
        database.execute("DELETE FROM reports WHERE job > 1")
        database.execute("DELETE FROM jobs WHERE sequence > 1")
        [real] = database.execute("SELECT summary FROM reports").fetchone()
        columns = "batch, state, options, on_board, selected_operators, ended_at, result"
        for run, summary in enumerate(full_summaries(json.loads(real), models)):
            job = database.execute(
                f"INSERT INTO jobs (id, {columns}) "
                f"SELECT ?, {columns} FROM jobs WHERE sequence = 1",
                [f"{run:024x}"],
            ).lastrowid
            database.execute(
                "INSERT INTO reports (job, summary, events, report) "
                "SELECT ?, ?, events, report FROM reports WHERE job = 1",
                [job, summary],
            )


def milliseconds(url: str) -> float:
    start = time.perf_counter()
    fetch(url)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        workspace = Workspace(directory)
        store_one_job(workspace)
        for models in [10, RUNS]:
            fill(workspace.path / "data/jobs.sqlite", models)
            with serving(workspace) as url:
                first = milliseconds(f"{url}/")
                front = fetch(f"{url}/")
                assert f">{RUNS + 1} runs<" in front
                linked = set(re.findall(r'<a href="([^"]+\.html)"', front))
                times = [milliseconds(f"{url}/{page}") for page in sorted(linked)]
            usual = statistics.median(times)
            figure = f"first {first:.0f}, median {usual:.0f}, slowest {max(times):.0f} ms"
            met = max(first, *times) <= TARGET_MS
            print_row(
                f"{RUNS} runs of {models} models, {len(times)} pages",
                figure,
                f"{TARGET_MS} ms",
                met,
            )


if __name__ == "__main__":
    main()
