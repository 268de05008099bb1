"""A chat endpoint on loopback that follows a script, and a user who runs pipelines against it."""

import contextlib
import json
import select
import socket
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import yaml

KEY = "sk-test-5f0c1e7a9b3d"
GOLDEN = "def double(x):\n    return x * 2\n"
WRAPPER = """\
import torch
from . import _native

def double(x):
    y = torch.empty_like(x)
    _native.call("twice", x, y, x.numel())
    return y
"""
KERNEL = """\
extern "C" void twice(const float* x, float* y, long count) {
  for (long i = 0; i < count; ++i) y[i] = x[i] * 2;
}
"""
WRAPPER_FILE = "cann_bench/__init__.py"
KERNEL_FILE = "csrc/ops/double/kernel.cpp"


def markdown(files):
    return "".join(f"### {path}\n```\n{content}```\n" for path, content in files.items())


RIGHT = markdown({WRAPPER_FILE: WRAPPER, KERNEL_FILE: KERNEL})


def reply(text, finish_reason="stop"):
    """Each counts 100 tokens in and 10 out."""
    choice = {"message": {"content": text}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 10}
    return 200, {}, json.dumps({"choices": [choice], "usage": usage})


def refusal(status, message="no", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return status, headers, json.dumps({"error": {"message": message}})


def wait_until(condition):
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def relay(one, other):
    while True:
        source = select.select([one, other], [], [])[0][0]
        if not (piece := source.recv(1 << 16)):
            return
        (other if source is one else one).sendall(piece)


class ScriptedModel:
    """Each step is a response, None to drop the connection, or a function that gives either."""

    def __init__(self, *script, certificate=None):
        self.script = list(script)
        self.requests = []
        self.tunnels = []
        self.closing = threading.Event()
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                step = model.script.pop(0) if model.script else refusal(404, "the script is over")
                arrival = {"path": self.path, "headers": self.headers, "time": time.monotonic()}
                model.requests.append(body | arrival)
                if response := step(body) if callable(step) else step:
                    status, headers, text = response
                    self.send_response(status)
                    for header in {**headers, "Content-Length": len(text.encode())}.items():
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(text.encode())

            def do_CONNECT(self):
                """As a proxy, to loopback only."""
                model.tunnels.append(self.path)
                with socket.create_connection(("127.0.0.1", self.path.split(":")[1])) as far:
                    self.send_response(200)
                    self.end_headers()
                    with contextlib.suppress(ConnectionError):
                        relay(self.connection, far)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        self.url = f"http{'s' * bool(certificate)}://127.0.0.1:{self.server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.02]).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()

    def hang(self, _request):
        self.closing.wait()

    def generator(self, **more):
        return {"endpoint": self.url, "model": "scripted", "api_key_env": "MODEL_KEY", **more}

    @property
    def prompts(self):
        return [request["messages"][1]["content"] for request in self.requests]


class Pipeline:
    """On the task `double`, untimed and without feedback unless the keys say otherwise."""

    def __init__(self, harness, cases=({},), **keys):
        self.harness = harness
        self.directory = harness.path / "my run"
        self.file = harness.path / "pipeline.yaml"
        self.task = harness.task("double", GOLDEN, cases)
        harness.environment["MODEL_KEY"] = KEY
        usual = {"tasks": {"dir": "tasks"}, "target": "cpu", "feedback_rounds": 0}
        self.file.write_text(yaml.safe_dump({**usual, "evaluation": {"no_perf": True}, **keys}))

    def start(self):
        return self.harness.start("pipeline", "run", self.file, "--output", self.directory)

    def run(self):
        return self.harness.finish(self.start())

    def resume(self, **changes):
        stored = self.directory / "pipeline.yaml"
        stored.write_text(yaml.safe_dump(yaml.safe_load(stored.read_text()) | changes))
        return self.harness.run("pipeline", "resume", self.directory)

    def status(self):
        return json.loads(self.harness.run("pipeline", "status", self.directory, "--json").stdout)

    def round(self, number, sample=0):
        return self.directory / f"tasks/double/sample-{sample}/round-{number}"

    def files_with(self, text):
        files = [path for path in self.harness.path.rglob("*") if path.is_file()]
        return [file for file in files if text.encode() in file.read_bytes()]
