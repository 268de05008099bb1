"""The pipeline with an agent command."""

import json
import sys
import time

from scripted_model import (
    KERNEL,
    KERNEL_FILE,
    KEY,
    WRAPPER,
    WRAPPER_FILE,
    Pipeline,
    ScriptedModel,
    wait_until,
)

# It tells its model what it can see, and runs the Python that it gets back.
AGENT = """
import json, os, pathlib, sys, time, urllib.request

def can_read(path):
    try:
        if os.path.isdir(path):
            return any(can_read(entry.path) for entry in os.scandir(path))
        return bool(open(path, "rb").read())
    except OSError:
        return False

def write(path, text):
    pathlib.Path(path).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(path).write_text(text)

seen = {
    "prompt": sys.stdin.read(),
    "environment": dict(os.environ),
    "task": sorted(os.listdir(sys.argv[2])),
    "readable": [path for path in sys.argv[3:] if can_read(path)],
}
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
orders = opener.open(sys.argv[1], json.dumps(seen).encode()).read()
print(json.dumps({"usage": {"input_tokens": 100, "output_tokens": 10}}), flush=True)
exec(orders)
"""
SOLVE = f"write({WRAPPER_FILE!r}, {WRAPPER!r}); write({KERNEL_FILE!r}, {KERNEL!r})\n"


def orders(code):
    return 200, {}, code


def agent(harness, model, *paths, **more):
    (harness.path / "agent.py").write_text(AGENT)
    program = [sys.executable, "-S", "{{pipeline_dir}}/agent.py"]
    command = [*program, model.url, "{{task_dir}}", *map(str, paths)]
    return {"command": command, "api_key_env": "MODEL_KEY", "readable": ["."], **more}


def test_an_agent_has_its_key_and_its_network_but_no_secret_and_leaves_no_key(harness):
    state = harness.path / "home/.local/state/kernel-bench/key"
    secrets = [state, harness.cache, harness.tasks / "double/space.yaml", harness.path / "my run"]
    leak = "key = os.environ['MODEL_KEY']; print(key); write('notes.txt', key); write(key, '')\n"
    link = f"os.symlink({str(state)!r}, 'stolen.txt')\n"
    with ScriptedModel(
        orders("sys.exit('logged out')"), orders(leak + link), orders(SOLVE)
    ) as model:
        generator = agent(harness, model, *secrets, harness.path / "agent.py", pass_env="WANTED")
        pipeline = Pipeline(harness, generator=generator, feedback_rounds=1)
        # The pipeline's own keys are fresh, so another run must leave the lasting secrets.
        harness.check(harness.submission("def double(x): return x * 2"))
        (pipeline.task / "space.yaml").write_text("families: []")
        harness.environment |= {"WANTED": "yes", "OTHER_TOKEN": "no"}
        result = pipeline.run()
        assert result.status == 3
        assert "exited with status 1 and changed no file" in result.stderr
        assert "logged out" in result.stderr

        result = pipeline.resume()
    assert result.status == 0, result.stderr
    first, last = model.requests[1:]
    assert state.exists() and any(harness.cache.iterdir())
    assert last["readable"] == [str(harness.path / "agent.py")]
    assert last["task"] == ["cases.yaml", "golden.py", "proto.yaml"]
    assert (last["environment"]["MODEL_KEY"], last["environment"]["WANTED"]) == (KEY, "yes")
    assert "OTHER_TOKEN" not in last["environment"]
    assert "return x * 2" in first["prompt"]
    assert "'stolen.txt' is a link" in last["prompt"]
    assert not list(pipeline.directory.rglob("stolen.txt")) + list(pipeline.directory.rglob(KEY))
    assert (pipeline.round(1) / "submission/notes.txt").read_text() == "[key]"
    assert pipeline.files_with(KEY) == []
    assert pipeline.status()["usage"]["input_tokens"] == 300


def test_agents_work_side_by_side_but_never_during_a_timing(harness):
    def quick(_request):
        wait_until(lambda: len(model.requests) == 2)
        return orders(SOLVE)

    def slow(_request):
        wait_until(lambda: list(pipeline.directory.rglob("agent.json")))
        # Room for an evaluation to begin too early.
        time.sleep(1.5)
        return orders(SOLVE)

    with ScriptedModel(quick, slow) as model:
        keys = {"samples": 2, "parallel": 2, "evaluation": {}}
        pipeline = Pipeline(harness, generator=agent(harness, model), **keys)
        result = pipeline.run()
    assert result.status == 0, result.stderr
    ends, builds = (
        [file.stat().st_mtime_ns for file in pipeline.directory.glob(f"tasks/**/{name}")]
        for name in ["agent.json", "_compile.log"]
    )
    assert len(ends) == len(builds) == 2
    assert max(ends) <= min(builds)


def test_an_agent_is_ended_at_its_time_limit(harness):
    generator = {"command": ["sleep", "1000"], "timeout": 0.2}
    pipeline = Pipeline(harness, generator=generator)
    result = pipeline.run()
    assert result.status == 1, result.stderr
    assert json.loads((pipeline.round(0) / "agent.json").read_text())["ending"] == "timed out"
    assert pipeline.status()["rounds"][0]["pass_at_k"] == {"1": 0}


def test_an_agent_cannot_be_given_a_private_path(harness):
    pipeline = Pipeline(harness, generator={"command": ["true"], "readable": "tasks/double"})
    result = pipeline.run()
    assert result.status == 2
    assert "an agent may not read" in result.stderr
    assert not pipeline.directory.exists()
