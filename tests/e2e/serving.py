"""Runs the real service on loopback, and holds each of its answers to its OpenAPI description."""

import base64
import http.client
import io
import json
import re
import time
import zipfile
from dataclasses import dataclass
from urllib.parse import urlencode

import jsonschema
from harness import IMPORTS, ROOT

OPENAPI = json.loads((ROOT / "web/service.openapi.json").read_text())
DOUBLE = "def double(x):\n    return x * 2\n"
QUICK = {"no_perf": "true", "torch_op_guard_mode": "off", "operator": "double"}


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in files.items():
            opened.writestr(
                name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name),
                content,
                zipfile.ZIP_DEFLATED,
            )
    return archive.getvalue()


def wheel(code=DOUBLE):
    return zipped({"cann_bench/__init__.py": IMPORTS + code, "cann_bench-1.dist-info/WHEEL": ""})


def member(archive, **options):
    return {"archive": base64.b64encode(archive).decode(), "options": options}


def form(**fields):
    """The body and the headers that a browser would send."""
    body = b""
    for name, value in fields.items():
        is_file = isinstance(value, bytes)
        head = f'Content-Disposition: form-data; name="{name}"' + '; filename="a.zip"' * is_file
        body += (
            f"--edge\r\n{head}\r\n\r\n".encode() + (value if is_file else value.encode()) + b"\r\n"
        )
    return body + b"--edge--\r\n", {"Content-Type": "multipart/form-data; boundary=edge"}


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


def check_described(method, path, answer):
    pattern = re.sub(r"^(/v1/\w+)/[^/]+", r"\1/{id}", path)
    operation = OPENAPI["paths"].get(pattern, {}).get(method.lower())
    if operation is None:
        assert answer.status in (404, 405)
        return
    response = operation["responses"][str(answer.status)]
    if "$ref" in response:
        response = OPENAPI["components"]["responses"][response["$ref"].split("/")[-1]]
    content = response["content"][answer.headers.get_content_type()]
    if "schema" in content:
        schema = {**content["schema"], "components": OPENAPI["components"]}
        jsonschema.Draft202012Validator(schema).validate(answer.json)


class Server:
    def __init__(self, harness, *flags):
        self.harness = harness
        self.flags = flags
        self.data = harness.path / "service data"
        self.log = harness.path / "service.log"
        self.port = 0
        self.start()

    def start(self):
        """Again on the same port, if it has run before."""
        places = ["--task-dir", self.harness.tasks, "--data-dir", self.data, "--port", self.port]
        with self.log.open("a") as log:
            self.process = self.harness.start("serve", *places, *self.flags, stderr=log)
        greeting = self.process.stdout.readline()
        assert greeting.startswith("Serving on http://127.0.0.1:"), self.log.read_text()
        self.url = greeting.split()[-1]
        self.port = int(self.url.split(":")[-1])
        self.token = (self.data / "token").read_text("utf-8-sig").strip()
        self.harness.environment["KERNEL_BENCH_TOKEN"] = self.token

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def wait_until(self, condition):
        deadline = time.monotonic() + 240
        while not condition():
            assert self.process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.02)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def ask(self, method, path, body=None, headers=None, **query):
        is_api = path.startswith("/v1/")
        headers = {
            **({"Authorization": f"Bearer {self.token}"} if is_api else {}),
            **(headers or {}),
        }
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        try:
            connection.request(method, f"{path}?{urlencode(query)}".rstrip("?"), body, headers)
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read().decode())
        finally:
            connection.close()
        if is_api:
            check_described(method, path, answer)
        return answer

    def get(self, path, **query):
        answer = self.ask("GET", path, **query)
        assert answer.status == 200, answer.text
        return answer.json

    def submit(self, archive, headers=None, **query):
        return self.ask("POST", "/v1/jobs", archive, headers, **query)

    def wait(self, job):
        job = self.get(f"/v1/jobs/{job['id']}", wait=240)
        assert job["ended"]
        return job

    def judge(self, archive, **query):
        answer = self.submit(archive, **query)
        assert answer.status == 201, answer.text
        return self.wait(answer.json)

    def report(self, job):
        return self.get(f"/v1/jobs/{job['id']}/report")


class Gate:
    """A task whose second case holds its job, in the golden, until the test lets it go on."""

    OPTIONS = QUICK | {"operator": "gated", "eval_seed": -1}
    CODE = "def gated(x):\n    return x + 1\n"

    def __init__(self, harness):
        self.reached = harness.path / "reached"
        self.opened = harness.path / "opened"
        golden = f"""
            import os, time
            def gated(x):
                while x.numel() == 2 and not os.path.exists({str(self.opened)!r}):
                    open({str(self.reached)!r}, "w").close()
                    time.sleep(0.02)
                return x + 1
            """
        harness.task("gated", golden, [{}, {"input_shape": [[2]]}])

    def hold(self, server):
        self.reached.unlink(missing_ok=True)
        job = server.submit(wheel(self.CODE), **self.OPTIONS).json
        server.wait_until(self.reached.exists)
        return job
