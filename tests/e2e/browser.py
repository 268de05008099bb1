"""Drives headless Chromium through its DevTools pipe."""

import contextlib
import json
import os
import shutil
import subprocess

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-pipe",
]


class Browser:
    def __init__(self, process):
        self.process = process
        self.unread = b""
        self.calls = 0
        self.events = []
        self.session = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ["Page", "Network", "Log"]:
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.unread:
            more = os.read(self.process.stdout.fileno(), 1 << 20)
            assert more, "Chromium has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def ask(self, method, **parameters):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != self.calls:
            pass
        return reply

    def call(self, method, **parameters):
        reply = self.ask(method, **parameters)
        assert "error" not in reply, reply
        return reply["result"]

    def happened(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def loads(self):
        return len(self.happened("Page.loadEventFired"))

    def wait_for_load_after(self, loads):
        while self.loads() == loads:
            self.receive()

    def value(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def resize(self, width):
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def open(self, url):
        loads = self.loads()
        self.call("Page.navigate", url=url)
        self.wait_for_load_after(loads)

    def click(self, selector):
        loads = self.loads()
        self.value(f"document.querySelector({json.dumps(selector)}).click()")
        self.wait_for_load_after(loads)

    def wait_for(self, selector):
        """Through any number of reloads, during which a question may get no answer."""
        found = (
            f"document.readyState == 'complete' && !!document.querySelector({json.dumps(selector)})"
        )
        while True:
            loads = self.loads()
            reply = self.ask("Runtime.evaluate", expression=found)
            if "error" not in reply and reply["result"]["result"]["value"]:
                return
            self.wait_for_load_after(loads)

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).innerText")

    def choose_file(self, selector, file):
        root = self.call("DOM.getDocument")["root"]["nodeId"]
        node = self.call("DOM.querySelector", nodeId=root, selector=selector)
        self.call("DOM.setFileInputFiles", files=[str(file)], **node)


@contextlib.contextmanager
def open_browser(directory):
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    # Chromium reads requests from descriptor 3, and answers on 4. The time limit turns a page that
    # never loads into a failure.
    command = ["timeout", "300", CHROMIUM, *FLAGS, f"--user-data-dir={directory}"]
    with subprocess.Popen(
        ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "HOME": str(directory)},
    ) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()
