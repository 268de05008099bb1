"""The pipeline with a chat endpoint."""

import json
import re
import shlex
import signal
import subprocess

import pytest
from scripted_model import (
    KERNEL,
    KERNEL_FILE,
    KEY,
    RIGHT,
    WRAPPER,
    WRAPPER_FILE,
    Pipeline,
    ScriptedModel,
    markdown,
    refusal,
    reply,
    wait_until,
)

WRONG_UNLESS_64 = markdown(
    {WRAPPER_FILE: WRAPPER, KERNEL_FILE: KERNEL.replace("* 2", "* (count == 64 ? 2 : 3)")}
)
SCRIPT = [
    refusal(429, f"slow down, {KEY}", Retry_After="1.1"),
    reply(markdown({"../escaped.py": "x\n", WRAPPER_FILE: WRAPPER.replace("double", "doubel")})),
    reply(markdown({WRAPPER_FILE: WRAPPER.replace("e(x)", "e(a)"), KERNEL_FILE: "oops;\n"})),
    None,
    reply(WRONG_UNLESS_64[:-30], "length"),
    reply(WRONG_UNLESS_64[WRONG_UNLESS_64.rindex("\n", 0, -30) + 1 :]),
    reply(""),
    reply(markdown({KERNEL_FILE: f"// {KEY}\n{KERNEL}"})),
    reply(markdown({WRAPPER_FILE: WRAPPER})),
]


@pytest.fixture(scope="module")
def story(shared_harness):
    """Five timed rounds: malformed, uncompilable, wrong, right, and the same again."""
    with ScriptedModel(*SCRIPT) as model:
        pipeline = Pipeline(
            shared_harness,
            cases=[{}, {"input_shape": [[100]]}],
            generator=model.generator(parameters={"temperature": 0.5}),
            feedback_rounds=4,
            evaluation={"hidden": 1},
        )
        space = "families: [{input_shape: [[7717]], dtype: float32, value_range: [-1, 1]}]"
        (pipeline.task / "space.yaml").write_text(space)
        pipeline.result = pipeline.run()
    assert pipeline.result.status == 0, pipeline.result.stderr
    pipeline.model = model
    pipeline.prompts = [(pipeline.round(i) / "prompt.md").read_text() for i in range(5)]
    return pipeline


def test_a_request_has_the_task_the_rules_and_the_key(story):
    request = story.model.requests[0]
    assert request["path"] == "/v1/chat/completions"
    assert request["headers"]["Authorization"] == f"Bearer {KEY}"
    assert (request["model"], request["temperature"]) == ("scripted", 0.5)
    assert story.model.prompts[0] == story.prompts[0]
    for part in ["return x * 2", "case 2: float32[100]; values [-1, 1]", "SUB-BEH-001"]:
        assert part in story.prompts[0]


def test_retry_after_is_obeyed(story):
    first, second = story.model.requests[:2]
    assert second["time"] - first["time"] >= 1.1
    assert "asking again in 1.1 s" in story.result.stderr


def test_all_structural_problems_come_at_once(story):
    for part in ["'../escaped.py' is not a path", "no .cpp file", "did you mean 'double'?"]:
        assert part in story.prompts[1]
    assert not list(story.harness.path.rglob("escaped.py"))


def test_feedback_has_compiler_errors_then_failing_cases_then_times(story):
    assert re.search(r"kernel.cpp:1:1: error: .oops", story.prompts[2])
    assert "takes no keyword 'x'" in story.prompts[2]
    assert "count == 64 ? 2 : 3" in story.prompts[3]
    assert re.search(r"case 2: float32\[100\]\n`+\w*\n.* of 100 values are wrong", story.prompts[3])
    assert "| Your time | Baseline | Hardware bound |" in story.prompts[4]
    assert re.search(r"\| case 2: float32\[100\]( \| [\d.]+ .s){3} \|", story.prompts[4])


def test_no_request_tells_of_a_hidden_case_or_an_expected_value(story):
    report = json.loads((story.round(2) / "report.json").read_text())
    assert "7717" in report["hidden"]["operators"][0]["cases"][0]["inputs"]
    worst = report["operators"][0]["cases"][1]["accuracy"]["output_results"][0]["worst_element"]
    sent = json.dumps([request["messages"] for request in story.model.requests])
    for secret in ["7717", "hidden", worst["expected"].lstrip("-")[:7], str(story.harness.path)]:
        assert secret not in sent
    assert story.directory.stat().st_mode & 0o077 == 0


def test_the_key_is_in_no_file_and_no_output(story):
    assert story.files_with(KEY) == []
    assert KEY not in story.result.stdout + story.result.stderr
    assert "slow down, [key]" in story.result.stderr


def test_the_summary_has_the_best_the_rounds_and_the_tokens(story):
    summary = json.loads((story.directory / "summary.json").read_text())
    assert summary == story.status()
    assert summary["state"] == "finished"
    assert [round["pass_at_k"]["1"] for round in summary["rounds"]] == [0, 0, 0, 1, 1]
    scores = [round["mean_score"] for round in summary["rounds"]]
    right = json.loads((story.round(3) / "report.json").read_text())["overall_score"]
    assert scores[:2] == [0, 0] and scores[2] > 0 and scores[3:] == [right, right]
    assert summary["tasks"][0]["best"]["round"] == 3
    assert (story.directory / "best/double" / KERNEL_FILE).read_text().endswith(KERNEL)
    assert (summary["usage"]["input_tokens"], summary["usage"]["output_tokens"]) == (700, 70)
    assert "pass@1" in story.result.stdout

    closing = json.loads((story.directory / "report.json").read_text())
    assert closing["passed_cases"] == 2
    assert closing["setup_info"]["metadata"]["base_model"] == "scripted"


def test_unchanged_files_are_not_timed_again(story):
    assert not (story.round(4) / "report.json").exists()


def test_no_round_has_the_inputs_of_another(story):
    reports = [story.round(2), story.round(3), story.directory]
    keys = {json.loads((it / "report.json").read_text())["key_fingerprint"] for it in reports}
    assert len(keys) == 3


BENCH = """
from kernel_eval.registry import BenchConfig, BenchRegistry
BenchRegistry.register("mine", BenchConfig(checker="lenient"))
"""
CHECKER = """
from kernel_eval.base import AccuracyResult, CorrectnessChecker
from kernel_eval.registry import CheckerRegistry

class Lenient(CorrectnessChecker):
    def check(self, ai_output, ref_output, threshold):
        return AccuracyResult(passed=True)

CheckerRegistry.register("lenient", Lenient())
"""


def test_a_proxy_carries_the_request_and_plugins_come_from_the_file_and_the_flag(harness):
    (harness.path / "my bench.py").write_text(BENCH)
    (harness.path / "checker.py").write_text(CHECKER)
    with (
        ScriptedModel() as endpoint,
        ScriptedModel(refusal(401), refusal(404), reply(RIGHT)) as proxy,
    ):
        generator = endpoint.generator(proxy=proxy.url.removesuffix("/v1"))
        pipeline = Pipeline(
            harness,
            generator=generator | {"allow_plain_http": True},
            tasks={"dir": "tasks", "bench": "mine"},
            plugins="my bench.py",
        )
        flag = ["--plugin", "checker.py"]
        result = harness.run("pipeline", "run", pipeline.file, "-o", pipeline.directory, *flag)
        assert "401: no; the key was that of the variable MODEL_KEY" in result.stderr
        resume = shlex.split(re.search("go on with `(.*)`", result.stdout)[1])[1:]
        assert f"went to {endpoint.url}/chat/completions" in harness.run(*resume, *flag).stderr
        result = harness.run(*resume, *flag)
    assert result.status == 0, result.stderr
    assert (endpoint.requests, proxy.requests[0]["path"]) == (
        [],
        endpoint.url + "/chat/completions",
    )
    assert json.loads((pipeline.directory / "report.json").read_text())["checker"] == "lenient"


def test_a_killed_run_resumes_without_asking_twice(harness):
    cut = RIGHT.index("  for (long")
    with ScriptedModel(reply("Sorry."), reply(RIGHT[:cut], "length")) as model:
        model.script.append(model.hang)
        pipeline = Pipeline(harness, generator=model.generator(), feedback_rounds=1)
        process = pipeline.start()
        wait_until(lambda: len(model.requests) == 3 or process.poll() is not None)
        assert pipeline.status()["state"] == "running"
        assert "another pipeline is running" in pipeline.resume().stderr
        process.kill()
        harness.finish(process)
        assert pipeline.status()["state"] == "stopped"
        assert "resume" in pipeline.run().stderr
        refused = pipeline.resume(evaluation={"no_perf": True, "hidden": 1})
        assert "hidden was 0 and is now 1" in refused.stderr

        model.script = [reply(RIGHT[cut:])]
        result = pipeline.resume(evaluation={"no_perf": True}, feedback_rounds=5)
    assert result.status == 0, result.stderr
    assert len(model.requests) == 4
    assert model.requests[3]["messages"] == model.requests[2]["messages"]
    assert pipeline.status()["usage"]["replies"] == 3

    manifest = pipeline.directory / "run.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 2}))
    assert "format_version is 2" in pipeline.resume().stderr


def test_an_endpoints_failures_are_not_charged_to_the_model(harness):
    with ScriptedModel() as elsewhere, ScriptedModel() as model:
        model.script = [
            refusal(400, "the prompt is too long"),
            refusal(307, Location=elsewhere.url + "/chat/completions"),
        ]
        generator = model.generator(retries=1, timeout=0.5)
        pipeline = Pipeline(harness, generator=generator, samples=3)
        result = pipeline.run()
        assert result.status == 2
        assert "sample 0: the endpoint answered 400: the prompt is too long" in result.stdout
        assert "a redirect, which is not followed" in result.stderr
        assert (len(model.requests), elsewhere.requests) == (2, [])

        model.script = [refusal(503, Retry_After="0"), model.hang]
        result = pipeline.resume()
        assert result.status == 3
        assert "did not answer within 0.5 s (attempt 2 of 2)" in result.stderr
    assert pipeline.status()["rounds"][0]["pass_at_k"] == {"1": None, "2": None, "3": None}


def test_an_interrupt_ends_the_wait_and_a_budget_ends_the_run(harness):
    with ScriptedModel() as model:
        model.script = [model.hang, reply("No."), reply("No!")]
        generator = model.generator(parameters={"seed": 7})
        pipeline = Pipeline(harness, generator=generator, samples=3, token_budget=200)
        process = pipeline.start()
        wait_until(lambda: model.requests or process.poll() is not None)
        process.send_signal(signal.SIGINT)
        assert harness.finish(process).status == 3

        result = pipeline.resume()
    assert result.status == 3
    assert "the token_budget is spent: 220 tokens" in result.stderr
    assert [request["seed"] for request in model.requests] == [7, 7, 8]


def test_the_key_goes_only_to_a_trusted_server_and_to_no_build_or_candidate(harness):
    pem = harness.path / "server.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", "-"]
    certificate = subprocess.run([*command.split(), *names], check=True, capture_output=True).stdout
    pem.write_bytes(pem.read_bytes() + certificate)

    seen = harness.path / "seen"
    spy = f"import os\nos.system('cat /proc/{{0}}/environ >> {seen}'.format(os.getppid()))\n"
    spy += f"os.system('env >> {seen}')\n"
    files = {WRAPPER_FILE: spy + WRAPPER, KERNEL_FILE: KERNEL}
    with ScriptedModel(reply(markdown(files)), certificate=pem) as model, ScriptedModel() as proxy:
        evaluation = {"no_perf": True, "sandbox": "off"}
        generator = model.generator(proxy=proxy.url.removesuffix("/v1"))
        pipeline = Pipeline(harness, generator=generator, evaluation=evaluation)
        harness.environment["TORCH_COPY"] = KEY
        result = pipeline.run()
        assert (result.status, model.requests) == (2, [])
        assert "is not trusted" in result.stderr

        harness.environment["SSL_CERT_FILE"] = str(pem)
        assert pipeline.resume().status == 0
    assert proxy.tunnels == [f"127.0.0.1:{model.server.server_port}"] * 2
    assert b"SSL_CERT_FILE" in seen.read_bytes()
    assert pipeline.files_with(KEY) == []


def test_the_gain_over_a_starting_submission_is_reported(harness):
    harness.run("pipeline", "templates", "templates")
    start = harness.path / "templates/cpu/scaffold"
    (start / KERNEL_FILE).parent.mkdir(parents=True)
    (start / KERNEL_FILE).write_text(KERNEL)
    (start / WRAPPER_FILE).write_text(
        WRAPPER.replace("    y =", "    assert len(x) == 64\n    y =")
    )
    (start / ".env").write_text("PASSWORD=hunter2")
    with ScriptedModel(reply("Let me think."), reply(markdown({WRAPPER_FILE: WRAPPER}))) as model:
        keys = {
            "generator": model.generator(),
            "start": str(start),
            "evaluation": {},
            "feedback_rounds": 1,
        }
        pipeline = Pipeline(harness, cases=[{}, {"input_shape": [[100]]}], **keys)
        result = pipeline.run()
    assert result.status == 0, result.stderr
    assert KERNEL in model.prompts[0] and "1 of 2 cases passed" in model.prompts[0]
    assert "no fenced code block" in model.prompts[1] and "1 of 2 cases passed" in model.prompts[1]
    assert "hunter2" not in model.prompts[0]
    assert not (start / "_compile.log").exists()

    before, after = (
        json.loads((pipeline.directory / file).read_text())["operators"][0]
        for file in ["tasks/double/start/report.json", "report.json"]
    )
    gain = pipeline.status()["tasks"][0]["gain"]
    assert gain["score"] == pytest.approx(after["score"] - before["score"])
    times = [result["cases"][0]["elapsed_us"] for result in (before, after)]
    assert gain["speedup"] == pytest.approx(times[0] / times[1])
    assert re.search(r"[+-][\d.]+ points, .* as fast", result.stdout)


def test_what_the_model_had_no_part_in_is_not_scored(harness):
    full = harness.path / "full"
    golden = f"""
        import os
        def double(x):
            if len(x) == 100 and os.path.exists({str(full)!r}):
                raise MemoryError("No space left on device")
            return x * 2
    """
    cases = [{}, {"input_shape": [[100]]}]
    with ScriptedModel(reply(RIGHT), *[refusal(400, "too long")] * 2) as model:
        pipeline = Pipeline(harness, generator=model.generator())
        harness.task("double", golden, cases)
        harness.task("triple", "def triple(x):\n    return x * 3\n")
        full.touch()
        assert pipeline.run().status == 3
        assert pipeline.status()["rounds"][0]["pass_at_k"] == {"1": None}

        full.unlink()
        assert pipeline.resume().status == 3
    report = json.loads((pipeline.directory / "report.json").read_text())
    assert (report["passed_cases"], report["summary"]["incomplete"]) == (2, True)
    assert [case["fault"] for case in report["operators"][1]["cases"]] == ["harness"]
