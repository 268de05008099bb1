"""Starting, stopping and killing the service."""

import http.client
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import DOUBLE, QUICK, Gate, Server, wheel


def refusal(harness, *flags):
    places = ["--task-dir", harness.tasks, "--data-dir", harness.path / "service data"]
    result = harness.run("serve", "--port", 0, *places, *flags)
    assert result.status == 2
    return result.stderr


def test_it_does_not_start_unsafely(harness):
    harness.task("double", DOUBLE)
    assert "never without the sandbox" in refusal(harness, "--sandbox", "off")
    assert "public seed" in refusal(harness, "--eval-seed", 0)
    with Server(harness) as server:
        assert "in use by another server" in refusal(harness)
    (server.data / "token").write_text("\n")
    assert "the token must be" in refusal(harness)
    (server.data / "token").write_bytes(b"\xef\xbb\xbfa-token-of-my-own-choice \r\n\r\n")
    with Server(harness) as server:
        assert server.get("/v1/service")["open_jobs"] == 0
    with sqlite3.connect(server.data / "jobs.sqlite") as store:
        store.execute("PRAGMA user_version = 2")
    store.close()
    assert "schema version is 2" in refusal(harness)
    harness.environment["KERNEL_BENCH_SANDBOX"] = "neither"
    assert "never without the sandbox" in refusal(harness)


def test_no_job_is_lost_or_doubled_by_a_kill(harness):
    harness.task("double", DOUBLE)
    clients = 6

    def client(number):
        """Sends its job again and again, as one that never gets an answer would."""
        ids = set()
        while True:
            is_after_restart = restarted.is_set()
            try:
                key = {"Idempotency-Key": str(number)}
                job = server.submit(wheel(), key, **QUICK, model=number, wait=0.1).json
            except (OSError, http.client.HTTPException):
                assert not is_after_restart
                assert restarted.wait(240)
                continue
            ids.add(job["id"])
            if job["ended"]:
                return ids

    restarted = threading.Event()
    with Server(harness) as server, ThreadPoolExecutor(clients) as pool:
        results = pool.map(client, range(clients))
        server.wait_until(lambda: server.get("/v1/jobs")["jobs"])
        token = server.token
        server.kill()
        server.start()
        restarted.set()
        ids = [id for ids in results for id in ids]
        jobs = server.get("/v1/jobs")["jobs"]
    assert server.token == token
    assert sorted(ids) == sorted(job["id"] for job in jobs)
    assert sorted(job["options"]["base_model"] for job in jobs) == list(map(str, range(clients)))
    assert {job["reward"] for job in jobs} == {1}


@pytest.fixture
def waiting_client(harness):
    """A server, and a remote evaluation that has reached the gate."""
    gate = Gate(harness)
    source = harness.submission(Gate.CODE)
    with Server(harness, "--no-perf", "--torch-op-guard-mode", "off", "--cache-size", 0) as server:
        client = harness.start("eval", source, "--remote", server.url, "--eval-code", "run")
        try:
            server.wait_until(gate.reached.exists)
            yield server, gate, client
        finally:
            client.kill()


def test_a_running_job_and_its_client_outlive_the_server(harness, waiting_client):
    server, gate, client = waiting_client
    next(line for line in client.stderr if line.startswith("[1/2]"))
    server.process.terminate()
    assert server.process.wait() == 0
    server.kill()
    gate.reached.unlink()
    server.start()
    server.wait_until(gate.reached.exists)
    server.kill()
    gate.opened.touch()
    server.start()
    result = harness.finish(client)
    assert (result.status, result.report["passed_cases"]) == (0, 2), result.stderr
    assert "Resuming: 1 cases are done" in result.stderr
    assert "[2/2] gated_2" in result.stderr
    (job,) = server.get("/v1/jobs")["jobs"]
    assert job["attempts"] == 3
    server.kill()
    server.start()
    assert server.get("/v1/jobs")["jobs"] == [job]
    assert f"run-{job['id']}.html" in server.ask("GET", "/").text


def test_an_interrupted_client_cancels_its_job_and_keeps_the_cases_so_far(harness, waiting_client):
    server, _, client = waiting_client
    assert client.stderr.readline().startswith("Job ")
    client.send_signal(signal.SIGINT)
    result = harness.finish(client)
    assert (result.status, result.report["interrupted"]) == (3, True)
    assert [case["fault"] for case in result.cases.values()] == [None, "harness"]
    (job,) = server.get("/v1/jobs")["jobs"]
    assert (job["state"], job["reward"], job["on_board"]) == ("cancelled", None, False)


def test_an_interrupt_ends_the_wait_for_a_full_queue(harness):
    gate = Gate(harness)
    source = harness.submission(Gate.CODE)
    flags = ["--no-perf", "--torch-op-guard-mode", "off", "--cache-size", 0, "--max-queue", 1]
    with Server(harness, *flags) as server:
        clients = [harness.start("eval", source, "--remote", server.url)]
        try:
            server.wait_until(gate.reached.exists)
            clients.append(harness.start("eval", source, "--remote", server.url))
            assert "the server is busy" in clients[1].stderr.readline()
            clients[1].send_signal(signal.SIGINT)
            assert harness.finish(clients[1]).status == 3
        finally:
            for client in clients:
                client.kill()
