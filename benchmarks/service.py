"""Measures the service: a warm job, clients across a kill, large jobs, and a large leaderboard."""

import argparse
import http.client
import json
import os
import random
import re
import sqlite3
import statistics
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

from common import COMMAND, ROOT, Workspace, print_row, proc_bytes

TINY = {"input_shape": [[64]], "dtype": ["float32"], "value_range": [-1, 1]}
# It passes the guard, and its time is all but that of the call.
KERNEL = """
def {0}(x):
    y = torch.empty_like(x)
    ctypes.memmove(y.data_ptr(), x.data_ptr(), x.nbytes)
    return y
"""


class Service:
    def __init__(self, workspace: Workspace) -> None:
        self.path = workspace.path
        self.port = 0
        self.start()

    def start(self) -> None:
        places = [f"--{name}-dir={self.path / name}" for name in ["data", "cache"]]
        command = [
            COMMAND,
            "serve",
            f"--port={self.port}",
            f"--task-dir={self.path}/tasks",
            *places,
        ]
        with (self.path / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        assert self.process.stdout
        self.port = int(self.process.stdout.readline().split(":")[-1])
        self.token = (self.path / "data/token").read_text().strip()

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def ask(self, path: str, body: bytes | None = None, key: str = "") -> bytes:
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": key}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            content = response.read()
        assert response.status < 300, content
        return content

    def judge(self, archive: bytes, query: str = "", faults: Any = (None,)) -> dict[str, Any]:
        """Submits until the job has ended, through a restart too."""
        key = str(uuid.uuid4())
        deadline = time.monotonic() + 1800
        while time.monotonic() < deadline:
            try:
                job = json.loads(self.ask(f"/v1/jobs?wait=300{query}", archive, key))
            except (OSError, http.client.HTTPException):
                time.sleep(0.1)
                continue
            if job["ended"]:
                assert job["fault"] in faults, job
                return job
        raise TimeoutError("the job never ended")


def add_copy_task(workspace: Workspace, path: str, cases: int) -> str:
    """Gives the kernel for it."""
    name = path.split("/")[-1]
    directory = workspace.task(name, f"def {name}(x):\n    return x.clone()", [TINY] * cases)
    if "/" in path:
        real = (ROOT / "tasks" / path / "proto.yaml").read_text()
        with (directory / "proto.yaml").open("a") as proto:
            proto.writelines(re.findall(r"^  (?:category|difficulty): .*\n", real, re.M))
    return KERNEL.format(name)


def archive_of(workspace: Workspace, kernels: str) -> bytes:
    """No two are alike, so that no cache can know one."""
    name = uuid.uuid4().hex
    files: dict[str, str | bytes] = {"__init__.py": f"import ctypes, torch  # {name}\n{kernels}"}
    source = workspace.submission(name, files)
    return subprocess.check_output(["tar", "cz", "dist"], cwd=source)


def measure_jobs(workspace: Workspace, count: int, clients: int) -> None:
    kernel = add_copy_task(workspace, "copy", 1)
    archives = [archive_of(workspace, kernel) for _ in range(count)]
    service = Service(workspace)
    try:
        service.judge(archive_of(workspace, kernel))
        measure_latency(service, archives[:30])
        start = time.perf_counter()
        with ThreadPoolExecutor(4) as pool:
            done = len(list(pool.map(service.judge, archives[:200])))
        rate = done / (time.perf_counter() - start)
        print_row("Sustained, 4 clients", f"{rate:.1f} a second over {done}", "10", rate >= 10)
        measure_kill(service, archives, clients)
    finally:
        service.kill()


def measure_latency(service: Service, archives: list[bytes]) -> None:
    totals, shares = [], []
    for archive in archives:
        time.sleep(0.2)
        start = time.perf_counter()
        job = service.judge(archive)
        totals.append(1e3 * (time.perf_counter() - start))
        report = json.loads(service.ask(f"/v1/jobs/{job['id']}/report"))
        shares.append(totals[-1] - 1e3 * report["wall_time"]["total_s"])
    median = statistics.median(totals)
    figure = f"{median:.0f} ms, {statistics.median(shares):.1f} of them outside evaluate()"
    print_row("One tiny timed case, idle and warm", figure, "150 ms", median <= 150)


def measure_kill(service: Service, archives: list[bytes], clients: int) -> None:
    with ThreadPoolExecutor(clients) as pool:
        futures = [
            pool.submit(service.judge, archive, f"&model=kill-{number}")
            for number, archive in enumerate(archives)
        ]
        futures[len(futures) // 2].result()
        service.kill()
        service.start()
        answered = {future.result()["id"] for future in futures}
    with closing(sqlite3.connect(service.path / "data/jobs.sqlite")) as store:
        query = "SELECT id, options FROM jobs JOIN reports ON job = sequence WHERE options LIKE ?"
        stored = dict(store.execute(query, ["%kill-%"]))
        (accepted,) = store.execute(
            "SELECT count(*) FROM jobs WHERE options LIKE '%kill-%'"
        ).fetchone()
    distinct = len(set(stored.values()))
    lost, doubled = len(archives) - distinct, accepted - distinct
    print_row(
        f"{len(archives)} jobs, {clients} clients, one kill -9",
        f"{lost} lost, {doubled} doubled",
        "none",
        lost == doubled == 0 and answered == set(stored),
    )


def sized_runs(workspace: Workspace, cases: int) -> list[tuple[str, list[Any]]]:
    """What each is called, and its flags for `eval`."""
    tasks = {"small": 1, "suite": cases // 10, "large": cases, "failing": 100}
    kernels = {name: add_copy_task(workspace, name, count) for name, count in tasks.items()}
    kernels["failing"] = "def failing(x):\n    raise ValueError('/a/b/c is wrong; ' * 2000)\n"
    runs = [
        ("One case", "small", 0, 0),
        ("An archive of 80 MB", "small", 80_000_000, 0),
        (f"{cases // 10} cases", "suite", 0, 0),
        (f"{cases} cases", "large", 0, 0),
        ("100 failures with long messages", "failing", 0, 0),
        ("100 hidden cases", "small", 0, 100),
    ]
    flagged = []
    for name, task, ballast, hidden in runs:
        code = "import ctypes, torch\n" + kernels[task]
        source = workspace.submission(name, {"__init__.py": code, "weights": os.urandom(ballast)})
        flagged.append((name, [source, "--no-perf", f"--operator={task}", f"--hidden={hidden}"]))
    return flagged


def seconds_of(command: list[str], **variables: str) -> float:
    """Of an evaluation, whose cases may fail."""
    start = time.perf_counter()
    ended = subprocess.run(command, env=os.environ | variables, capture_output=True)
    assert ended.returncode <= 1, ended.stderr[-2000:]
    return time.perf_counter() - start


def measure_sizes(workspace: Workspace, cases: int) -> None:
    """`eval --remote`, which packs, uploads, follows each case and fetches the report."""
    runs = sized_runs(workspace, cases)
    service = Service(workspace)

    def remotely(flags: list[Any]) -> float:
        command = workspace.command(*flags, f"--remote=http://127.0.0.1:{service.port}")
        return seconds_of(command, KERNEL_BENCH_TOKEN=service.token)

    try:
        remotely(runs[0][1])
        for name, flags in runs:
            local = seconds_of(workspace.command(*flags, "--task-dir", workspace.path / "tasks"))
            remote = remotely(flags)
            peak = proc_bytes(service.process.pid, "status", "VmHWM") / 1e6
            figure = f"{remote:.2f} s, locally {local:.2f} s; the server's peak {peak:.0f} MB"
            print_row(name, figure, "2x", remote <= 2 * local)
    finally:
        service.kill()


def measure_history(workspace: Workspace, stored: int) -> None:
    kernel = add_copy_task(workspace, "copy", 1)
    medians = []
    for copies in [0, stored]:
        if copies:
            clone_run(workspace.path / "data/jobs.sqlite", copies)
        service = Service(workspace)
        try:
            times = []
            for query in ["", *["&no_perf"] * 20]:
                archive = archive_of(workspace, kernel)
                start = time.perf_counter()
                service.judge(archive, query)
                service.ask("/v1/jobs")
                times.append(1e3 * (time.perf_counter() - start))
        finally:
            service.kill()
        medians.append(statistics.median(times))
    figure = f"{medians[1]:.0f} ms; on a new store {medians[0]:.0f} ms"
    print_row(
        f"A job and a listing, after {stored} jobs", figure, "2x", medians[1] <= 2 * medians[0]
    )


def clone_run(file: Path, runs: int) -> None:
    """Fills the store with variations of its first run, by a hundred models."""
    dice = random.Random(1)
    with closing(sqlite3.connect(file)) as store, store:
        (text,) = store.execute("SELECT summary FROM reports").fetchone()
        (last,) = store.execute("SELECT max(sequence) FROM jobs").fetchone()
        for sequence in range(last + 1, runs + 1):
            summary = json.loads(text)
            summary["model"] = f"model-{sequence % 100}"
            summary["timestamp"] = time.strftime("%FT%T", time.gmtime(1.7e9 + 3600 * sequence))
            for operator in summary["operators"]:
                operator[5][4] *= dice.uniform(0.3, 1)
            columns = "batch, state, options, on_board, selected_operators, ended_at, result"
            store.execute(
                f"INSERT INTO jobs (id, {columns}) SELECT ?, {columns} FROM jobs LIMIT 1",
                [f"{sequence:024x}"],
            )
            store.execute(
                "INSERT INTO reports VALUES (?, ?, '[]', '')", [sequence, json.dumps(summary)]
            )


def measure_boards(workspace: Workspace, runs: int, cases: int) -> None:
    """The operators are the suite's, with tiny cases: a board's cost does not depend on those."""
    tasks = sorted(
        it.parent.relative_to(ROOT / "tasks") for it in ROOT.glob("tasks/*/*/proto.yaml")
    )
    kernels = "".join(add_copy_task(workspace, str(task), cases) for task in tasks)
    service = Service(workspace)
    try:
        job = service.judge(archive_of(workspace, kernels))
        service.kill()
        clone_run(workspace.path / "data/jobs.sqlite", runs)
        service.start()
        links = set(re.findall(r'href="([\w.-]+\.html)', service.ask("/").decode()))
        # The first request for each page, on a server that has only just started.
        service.kill()
        service.start()
        times = []
        for page in ["", *sorted(links), f"run-{job['id']}.html"]:
            start = time.perf_counter()
            service.ask(f"/{page}")
            times.append(1e3 * (time.perf_counter() - start))
    finally:
        service.kill()
    print_row(
        f"Boards of {runs} runs of {len(tasks)} operators",
        f"{times[0]:.0f} ms; the slowest of {len(times)} pages {max(times):.0f} ms",
        "200 ms",
        max(times) <= 200,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["jobs", "sizes", "history", "boards"])
    parser.add_argument("--jobs", type=int, default=500)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--cases", type=int, default=20, help="of each operator on the boards")
    parser.add_argument("--large", type=int, default=10_000, help="cases of the largest job")
    options = parser.parse_args()
    parts: dict[str, Callable[[Workspace], None]] = {
        "jobs": lambda workspace: measure_jobs(workspace, options.jobs, options.clients),
        "sizes": lambda workspace: measure_sizes(workspace, options.large),
        "history": lambda workspace: measure_history(workspace, 20 * options.runs),
        "boards": lambda workspace: measure_boards(workspace, options.runs, options.cases),
    }
    for name in [options.only] if options.only else parts:
        with tempfile.TemporaryDirectory() as directory:
            parts[name](Workspace(directory))


if __name__ == "__main__":
    main()
