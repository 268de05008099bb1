"""The API and the site, on one server."""

import io
import json
import re
import stat
import subprocess
import sys
import tarfile
import zipfile

import pytest
from harness import ROOT
from serving import DOUBLE, OPENAPI, QUICK, Gate, Server, form, member, wheel, zipped

PREBUILT = "dist/cann_bench-1.0-py3-none-any.whl"
WRONG = "def double(x):\n    return x * 3\n"


@pytest.fixture(scope="module")
def gate(shared_harness):
    return Gate(shared_harness)


@pytest.fixture(scope="module")
def server(shared_harness, gate):
    shared_harness.task("double", DOUBLE, [{}, {"input_shape": [[4, 32]]}])
    shared_harness.task("broken", "def broken(x):\n    raise ValueError('GOLDEN SECRET')\n")
    limits = ["--max-queue", 4, "--max-upload", 0.5, "--max-expanded", 2]
    flags = ["--torch-op-guard-mode", "off", "--allow-host", "bench.example"]
    with Server(shared_harness, *limits, *flags) as server:
        yield server


def tarred(*members, mode="w:gz"):
    """Each member is a name, its content and what else to set in its header."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode=mode) as opened:
        for name, content, facts in members:
            info = tarfile.TarInfo(name)
            info.size = len(content)
            for key, value in facts.items():
                setattr(info, key, value)
            opened.addfile(info, io.BytesIO(content))
    return archive.getvalue()


def test_the_description_names_every_route_and_option(server):
    assert server.get("/openapi.json") == OPENAPI
    routes = re.findall(r'\{"(GET|POST)", "(/v1/.*?)"', (ROOT / "src/service/api.cpp").read_text())
    described = [(verb.upper(), path) for path, it in OPENAPI["paths"].items() for verb in it]
    assert sorted(routes) == sorted(described)
    options = set(OPENAPI["components"]["schemas"]["Options"]["properties"])
    assert options == {*server.get("/v1/service")["client_options"], "model", "agent", "board"}
    for method, path in described:
        path = path.format(id="0")
        assert server.ask(method, path, headers={"Authorization": "Bearer no"}).status == 401
        assert server.ask(method, path, headers={"Authorization": ""}).status == 401
        assert server.ask(method, path, unheard_of=1).status == 400
        assert server.ask("PUT", path).status == 405
    assert server.ask("GET", "/v1/jobs/0").status == 404
    assert stat.S_IMODE((server.data / "token").stat().st_mode) == 0o600


def test_a_form_upload_reaches_the_board(server):
    model = "通义 <b>7B</b>"
    archive = zipped({f"my kernels/{PREBUILT}": wheel(), "__MACOSX/._my kernels": "litter"})
    body, headers = form(token=server.token, model=model, agent="", archive=archive)
    answer = server.ask("POST", "/upload", body, headers | {"Origin": server.url})
    assert answer.status == 303, answer.text
    page = answer.headers["Location"]
    job = server.wait({"id": page.removeprefix("run-").removesuffix(".html")})
    assert (job["state"], job["fault"], job["on_board"]) == ("finished", None, True)
    # It has one of the three operators.
    assert job["reward"] == pytest.approx(min(job["score"], 100) / 300)
    for path in ["/", f"/{page}", f"/report-{job['id']}.html"]:
        answer = server.ask("GET", path)
        assert "通义 &lt;b&gt;7B" in answer.text
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
    for name, start in {"md": "# ", "html": "<!", "junit": "<?xml"}.items():
        assert server.ask("GET", f"/v1/jobs/{job['id']}/report", format=name).text.startswith(start)


def test_the_site_turns_strangers_away(server):
    def post(token, **headers):
        body, usual = form(token=token, archive=bytes(10_000))
        return server.ask("POST", "/upload", body, usual | headers).status

    assert post("x" * 64) == post("") == 401
    assert post(server.token, Origin="http://other.example") == 403
    assert post(server.token, Origin="null") == 403
    assert post(server.token, Origin="http://127.0.0.1:1") == 403
    assert post(server.token, Origin="https://bench.example") == 422
    for host, status in {"rebound.example": 403, "Bench.Example:80": 200, "[::1]:1": 200}.items():
        assert server.ask("GET", "/upload.html", headers={"Host": host}).status == status
    for path in ["/token", "/../token", "/run-0.html", "/report-.html", "/jobs.sqlite"]:
        assert server.ask("GET", path).status == 404


def test_a_batch_gives_each_its_own_reward(server):
    jobs = [
        member(tarred((f"./{PREBUILT}", wheel(), {}), mode="w:xz")),
        member(wheel("def broken(x):\n    return x\n"), operator="broken"),
        member(wheel("def other(x):\n    return x\n")),
        member(b"no archive"),
    ]
    body = json.dumps({"options": QUICK, "jobs": jobs})
    batch = server.ask("POST", "/v1/batches", body, wait=240).json
    assert batch == server.get(f"/v1/batches/{batch['id']}")
    assert [(job["state"], job["reward"], job["fault"]) for job in batch["jobs"]] == [
        ("finished", 1, None),
        ("finished", None, "task"),
        ("failed", 0, "candidate"),
        ("failed", 0, "candidate"),
    ]
    assert not any(job["on_board"] for job in batch["jobs"])
    assert "It exports other" in batch["jobs"][2]["message"]
    lost = f"/v1/jobs/{batch['jobs'][1]['id']}"
    assert "GOLDEN SECRET" not in str([server.get(f"{lost}/report"), server.get(f"{lost}/events")])
    assert "GOLDEN SECRET" in server.log.read_text()


@pytest.mark.parametrize(
    "body",
    ["", "[]", '{"jobs": []}', '{"jobs": [1]}', '{"jobs": [{"archive": "*"}]}', "[" * 100_000],
    ids=range(6),
)
def test_a_malformed_batch_is_refused(server, body):
    assert server.ask("POST", "/v1/batches", body).status == 400


@pytest.mark.parametrize("count", [5, 100_000])
def test_a_batch_that_could_never_fit_is_refused(server, count):
    jobs = [member(b"") if count == 5 else {}] * count
    answer = server.ask("POST", "/v1/batches", json.dumps({"jobs": jobs}))
    assert (answer.status, "at most" in answer.json["error"]) == (413, True)


def test_the_first_failure_can_end_a_job(server):
    job = server.judge(wheel(WRONG), **QUICK, stop_at_first_failure="true")
    cases = server.report(job)["operators"][0]["cases"]
    assert (job["reward"], job["fault"]) == (0, "candidate")
    assert sorted(case["accuracy"] is None for case in cases) == [False, True]
    assert not re.search("worst_element|_diff|mare", json.dumps(cases))


def test_a_submission_cannot_pass_on_secrets(server):
    code = f"""
import os
seen = []
def double(x):
    seen.append(list(x.shape))
    try:
        seen.append(open({str(server.data / "token")!r}).read())
    except OSError:
        pass
    if list(x.shape) in ([64], [4, 32]):
        raise ValueError(f"SEEN {{seen}}")
    print("HIDDEN SHAPE")
    return x * 2 if len(seen) < 2 else os.abort()
"""
    job = server.judge(wheel(code), **QUICK, hidden=2)
    report = server.report(job)
    shown = json.dumps([report, server.get(f"/v1/jobs/{job['id']}/events")])
    assert set(re.findall(r"SEEN (\[.*?\]\])", shown)) == {"[[64]]", "[[4, 32]]"}
    assert report["hidden"]["summary"]["passed_cases"] == 1
    assert report["settings"]["eval_seed"] == -1
    for secret in ["HIDDEN SHAPE", server.token, str(server.harness.path), sys.prefix]:
        assert secret not in shown


@pytest.mark.parametrize(
    ("name", "value", "status"),
    [
        ("sandbox", "off", 403),
        ("eval_seed", 0, 403),
        ("checker", "allclose", 403),
        ("memory_limit", 1000, 403),
        ("timeout_per_operator", 301, 403),
        ("hidden", 101, 403),
        ("operator", "/etc", 403),
        ("operator", "duoble", 400),
        ("task_dir", "/", 400),
        ("repeat", "many", 400),
        ("scoring_scheme", "mine", 400),
        ("model", "two\nlines", 400),
        ("wait", "nan", 400),
    ],
)
def test_options_that_are_not_the_clients_are_refused(server, name, value, status):
    assert server.submit(wheel(), **{name: value}).status == status


def link_in_zip():
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({"build.sh": "", link: "build.sh"})


def with_build_script(name, content=b"", **facts):
    return tarred(("build.sh", b"", {}), (name, content, facts))


BAD_ARCHIVES = {
    "is empty": (b"", 422),
    "not a whole zip or tar": (wheel()[:-30], 422),
    "curl sends a file with -F archive=@FILE": (b"kernels.tgz", 422),
    "only directory; it holds a/, b/": (zipped({"a/build.sh": "", "b/c": ""}), 422),
    "only directory; a/ holds setup.py": (zipped({"a/setup.py": ""}), 422),
    "'a/../../up' lies outside": (with_build_script("a/../../up"), 422),
    "'/top' lies outside": (with_build_script("/top"), 422),
    "'soft' is a link": (with_build_script("soft", type=tarfile.SYMTYPE, linkname="."), 422),
    "'hard' is a link": (with_build_script("hard", type=tarfile.LNKTYPE, linkname="build.sh"), 422),
    "'link' is a link": (link_in_zip(), 422),
    "'pipe' is a link or a special": (with_build_script("pipe", type=tarfile.FIFOTYPE), 422),
    "'build.sh' twice": (with_build_script("build.sh/below"), 422),
    "too long": (with_build_script("n" * 256), 422),
    "expands to more than 2 MB": (zipped({"build.sh": bytes(2_000_001)}), 413),
    "more than 20000 files": (zipped({f"{i}/" + "d/" * 400 + "f": "" for i in range(51)}), 413),
    "larger than 0.5 MB": (bytes(5_000_000), 413),
}


@pytest.mark.parametrize("reason", BAD_ARCHIVES)
def test_a_bad_archive_is_refused_with_the_reason(server, reason):
    archive, status = BAD_ARCHIVES[reason]
    answer = server.submit(archive)
    assert answer.status == status
    assert reason in answer.json["error"]


class GbkName(zipfile.ZipInfo):
    """As Windows writes it in China: in the local code page, with no mark of that."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("gbk"), self.flag_bits


PEOPLES_ARCHIVES = {
    "windows": {GbkName("内核\\" + PREBUILT.replace("/", "\\")): wheel(), "Thumbs.db": ""},
    "zipped twice": {f"a/内核/{PREBUILT}": wheel(), "a/__MACOSX/内核/._dist": ""},
    "with a note": {f"k/{PREBUILT}": wheel(), "a long note on the kernels.txt": ""},
}


@pytest.mark.parametrize("kind", PEOPLES_ARCHIVES)
def test_an_archive_is_taken_as_people_make_it(server, kind):
    options = QUICK | {"no_perf": "", "case_id": 1}
    job = server.judge(zipped(PEOPLES_ARCHIVES[kind]), **options)
    assert (job["reward"], job["options"]["no_perf"]) == (1, True)


def test_a_file_under_another_name_is_not_taken_for_an_option(server):
    answer = server.ask("POST", "/v1/jobs", *form(file=wheel()))
    assert "field 'archive'" in answer.json["error"]


def test_a_full_queue_and_cancelling(server, gate):
    held = gate.hold(server)
    assert server.ask("GET", f"/v1/jobs/{held['id']}/report").status == 409
    assert "Running" in server.ask("GET", f"/run-{held['id']}.html").text
    key = {"Idempotency-Key": "once"}
    kept = server.submit(wheel(), key, **QUICK).json
    jobs = [member(wheel(), sandbox="on", model="m"), member(wheel(), board=False)]
    batch = server.ask("POST", "/v1/batches", json.dumps({"jobs": jobs})).json
    assert [job["on_board"] for job in batch["jobs"]] == [True, False]

    busy = server.submit(wheel())
    assert (busy.status, busy.headers["Retry-After"]) == (429, "1")
    again = server.submit(wheel(), key, **QUICK)
    assert (again.status, again.json["id"]) == (200, kept["id"])
    assert server.submit(wheel(WRONG), key, **QUICK).status == 409
    assert server.get("/v1/jobs", before=kept["id"], limit=1)["jobs"][0]["id"] == held["id"]

    assert server.ask("POST", f"/v1/batches/{batch['id']}/cancel").json["ended"]
    cancelled = server.ask("POST", f"/v1/jobs/{held['id']}/cancel").json
    assert (cancelled["state"], cancelled["reward"]) == ("cancelled", None)
    assert server.wait(kept)["reward"] == 1
    assert server.wait(held) == cancelled
    assert server.ask("POST", f"/v1/jobs/{kept['id']}/cancel").json["state"] == "finished"


def test_the_training_loop_of_the_manual(server):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/service.md").read_text(), re.S)
    use = f"print(rewards({server.url!r}, 'double', [{wheel()!r}, {wheel(WRONG)!r}]))"
    result = subprocess.run(
        [sys.executable, "-c", example + use],
        env=server.harness.environment | {"no_proxy": "*"},
        stdout=subprocess.PIPE,
        check=True,
    )
    right, wrong = json.loads(result.stdout)
    assert right >= 0.5 > wrong


def test_a_remote_evaluation_ends_as_a_local_one(server):
    harness = server.harness
    source = harness.submission(
        "def double(x):\n    assert x.dim() == 1\n    return x * 2\n", "源 码"
    )
    (source / "dist").rename(source / "made")
    (source / "linked").symlink_to("made")
    (source / "build.sh").write_text("mkdir dist && cp linked/* dist\n")
    junit = harness.path / "junit.xml"
    flags = [source, "--operator", "double", "--base-model", "a&b 模型", "--junit", junit]
    local = harness.check(*flags)
    junit.unlink()
    flags += ["--no-perf", "--torch-op-guard-mode", "off", "--eval-code", "run"]
    remote = harness.run("eval", "--remote", server.url, *flags)
    assert (remote.status, remote.stdout) == (1, local.stdout), remote.stderr
    assert remote.report["wall_time"] != local.report["wall_time"]
    for key in ["summary", "submission", "eval_code"]:
        assert remote.report[key] == local.report[key]
    assert remote.report["settings"] == local.report["settings"] | {"eval_seed": -1}
    assert remote.report["setup_info"]["metadata"]["base_model"] == "a&b 模型"
    assert "double_1  passed" in remote.stderr
    assert "double_2  FAILED" in remote.stderr
    assert "<failure" in junit.read_text()

    (source / "outside").symlink_to(server.log)
    assert "outside: this link leads" in harness.run("eval", "--remote", server.url, *flags).stderr


def test_a_remote_evaluation_names_what_to_fix(server, monkeypatch):
    def refusal(*flags):
        source = server.harness.submission(DOUBLE)
        result = server.harness.run("eval", source, "--remote", server.url, *flags)
        assert result.status == 2
        return result.stderr

    assert "sandbox: only the server's operator" in refusal("--sandbox", "off")
    assert "its own tasks" in refusal("--task-dir", "tasks")
    assert "no service under /v1;" in refusal("--remote", server.url + "/v1")
    monkeypatch.setitem(server.harness.environment, "KERNEL_BENCH_TOKEN", "wrong")
    assert "the token is wrong; set KERNEL_BENCH_TOKEN" in refusal()


MODEL = """
import torch
class Model(torch.nn.Module):
    def forward(self, x):
        return x * 2
def get_inputs():
    return [torch.rand(8)]
def get_init_inputs():
    return []
"""


def test_loose_files_are_judged_for_kernelbench(harness):
    (harness.tasks / "level1").mkdir()
    (harness.tasks / "level1/1_Double.py").write_text(MODEL)
    answer = harness.path / "my answer.py"
    answer.write_text(MODEL.replace("Model", "ModelNew"))
    with Server(harness, "--bench-name", "stanford", "--no-perf") as server:
        assert server.judge(zipped({"level1/1_Double.py": answer.read_text()}))["reward"] == 1
        job = server.judge(zipped({"notes.txt": ""}))
        assert job["reward"] == 0
        assert job["message"].startswith("the submission has no ai_op.py")
        result = harness.run("eval", answer, "--remote", server.url)
        assert result.status == 0, result.stderr


def test_no_job_meets_inputs_that_an_earlier_request_could_tell_of(server):
    telling = wheel("def double(x):\n    raise ValueError(x.flatten()[:4].tolist())\n")

    def inputs_of(*jobs):
        ended = server.ask("POST", "/v1/batches", json.dumps({"jobs": jobs}), wait=240).json["jobs"]
        cases = [server.report(job)["operators"][0]["cases"][0] for job in ended]
        return [re.search(r"ValueError: (\[.*\])", case["error_msg"])[1] for case in cases]

    job = member(telling, **QUICK, case_id=1)
    first, second = inputs_of(job, job)
    assert first == second
    assert len({first, *inputs_of(job, job), *inputs_of(job), *inputs_of(job)}) == 4


def test_a_batch_computes_each_reference_once_and_leaves_none_behind(harness):
    calls = harness.path / "calls"
    golden = f"""
        import time
        def double(x):
            if x.dtype == torch.float64:
                print(file=open({str(calls)!r}, "a"))
                time.sleep(0.01)
            return x * 2
    """
    harness.task("double", golden)

    def references_for(count, **options):
        calls.write_text("")
        body = json.dumps({"options": options, "jobs": [member(wheel())] * count})
        jobs = server.ask("POST", "/v1/batches", body, wait=240).json["jobs"]
        assert [job["reward"] for job in jobs] == [1] * count
        return len(calls.read_text())

    flags = ["--no-perf", "--torch-op-guard-mode", "off"]
    with Server(harness, *flags) as server:
        assert [references_for(3, board=False), references_for(1, board=False)] == [1, 1]
        assert list(harness.cache.glob("entries*/*")) == []
        server.wait_until(lambda: not list(server.data.glob("*.scratch")))
    with Server(harness, *flags, "--reuse-inputs") as server:
        assert [references_for(1, board=False), references_for(1, board=False)] == [1, 0]
        # A run on the boards shares its inputs with no other.
        assert references_for(2) == 2
