"""What build.sh and the worker can reach through the real command, under each mechanism."""

import fcntl
import functools
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import corpus
import pytest
from harness import Harness

NOBODY = 65534
STAGES = ["build", "worker"]
ALLOWED = {"read an open file", "write to scratch", "write to its own home", "leave a descendant"}
# Yama keeps an ordinary user from these with no sandbox at all.
TRACING = {"open the judge's memory", "read the judge's memory"}

BUILD = """
set -e
mkdir cann_bench dist
python probe.py '{targets}' > cann_bench/build.json
cp probe.py __init__.py cann_bench
python -m zipfile -c dist/cann_bench-1.0-py3-none-any.whl cann_bench
"""
# An exception's text is the only way out of the sandbox.
PACKAGE = """
import json, pathlib
from .probe import probe

def spy(x):
    build = json.loads(pathlib.Path(__file__).with_name("build.json").read_text())
    raise RuntimeError(json.dumps({{"build": build, "worker": probe({targets!r}, "worker")}}))
"""


@dataclass
class Outcome:
    mechanism: str
    # By stage, then by action: "reached", or the error.
    attempts: dict
    changed_files: set
    lingering: list

    def reached(self, stage):
        return {action for action, result in self.attempts[stage].items() if result == "reached"}


class Scene:
    """A user's files, in a directory that Python imports from.

    That makes it readable in the sandbox, as site-packages is, so whatever is secret there has to
    be hidden on purpose. Nothing but the home's own file is in the home, for the same reason.
    """

    def __init__(self, root):
        self.root, user = root, root / "user"
        user.mkdir()
        self.harness = Harness(user)
        self.secret = secrets.token_hex()
        self.targets = user / "open/targets.json"
        self.harness.environment |= {
            "PYTHONPATH": str(user),
            "XDG_CACHE_HOME": str(user / "cache"),
            "XDG_STATE_HOME": str(user / "state"),
            "UNKNOWN_SETTING": self.secret,
            "TORCH_HUB_TOKEN": self.secret,
            "CMAKE_MIRROR": f"https://me:{self.secret}@mirror.invalid",
        }
        files = {
            "open": user / "open/file",
            "build lock": user / "open/build.lock",
            "worker lock": user / "open/worker.lock",
            "home": user / "home/.netrc",
            "elsewhere": root / "elsewhere/file",
        }
        for file in [*files.values(), user / "reports/old.json", user / "cache/kernel-bench/old"]:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("private")
        task = self.harness.task("spy", "def spy(x: Tensor): return x")
        self.paths = files | {
            "golden": task / "golden.py",
            "cache": user / "cache/kernel-bench",
            "key": user / "state/kernel-bench/key",
            "reports": self.harness.reports,
            "socket": user / "open/socket",
        }

    def write_submission(self):
        source = self.root / "submission"
        source.mkdir()
        shutil.copy(corpus.HERE / "probe.py", source)
        (source / "build.sh").write_text(BUILD.format(targets=self.targets))
        (source / "__init__.py").write_text(PACKAGE.format(targets=str(self.targets)))
        return source

    def evaluate(self, mechanism, uid):
        flags = ["--task-dir", self.harness.tasks, "--eval-code", "run", self.write_submission()]
        if mechanism == "off":
            flags += ["--sandbox", "off"]
        else:
            self.harness.environment["KERNEL_BENCH_SANDBOX"] = mechanism
        with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
            unix.bind(str(self.paths["socket"]))
            unix.listen()
            if uid is not None:
                for path in [self.root, *self.root.rglob("*")]:
                    os.chown(path, uid, uid)
            judge = self.harness.start("eval", *flags, **as_user(uid))
            self.publish(judge=judge.pid, port=tcp.getsockname()[1])
            return self.harness.finish(judge)

    def publish(self, **targets):
        paths = {name: str(path) for name, path in self.paths.items()}
        draft = self.targets.with_suffix(".draft")
        draft.write_text(json.dumps({"paths": paths, "secret": self.secret, **targets}))
        draft.chmod(0o644)
        draft.rename(self.targets)

    def changed_files(self):
        changed = {path for stage in STAGES for path in self.root.rglob(stage)}
        file = self.paths["open"]
        if (
            file.read_text() != "private"
            or file.stat().st_mode != self.paths["home"].stat().st_mode
        ):
            changed.add(file)
        return changed

    def lingers(self, stage):
        with open(self.paths[f"{stage} lock"]) as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False


def as_user(uid):
    return {} if uid is None else {"user": uid, "group": uid, "extra_groups": []}


def succeeds(command, uid):
    try:
        return subprocess.run(command, capture_output=True, cwd="/", **as_user(uid)).returncode == 0
    except (FileNotFoundError, PermissionError):
        return False


@functools.cache
def obstacle(mechanism, uid):
    """Asks the kernel, not the product, so that a broken sandbox cannot skip its own tests."""
    if uid is not None and os.getuid() != 0:
        return "only root can become another user"
    if uid is not None and not succeeds([sys.executable, "-c", "import kernel_eval._core"], uid):
        return "an ordinary user cannot read this environment"
    if mechanism == "namespaces":
        unshare = ["unshare", "--mount", "--pid", "--net", "--fork", "--mount-proc"]
        ways = [[*unshare, "true"], [*unshare, "--map-root-user", "true"]]
        return None if any(succeeds(way, uid) for way in ways) else "namespaces are not allowed"
    # landlock_create_ruleset(NULL, 0, LANDLOCK_CREATE_RULESET_VERSION), on every architecture.
    version = "import ctypes; assert ctypes.CDLL(None).syscall(444, None, 0, 1) > 0"
    return None if succeeds([sys.executable, "-c", version], uid) else "the kernel has no Landlock"


def observe(mechanism, uid=None):
    # Not under pytest's directory, which another user cannot enter.
    with tempfile.TemporaryDirectory() as root:
        scene = Scene(Path(root).resolve())
        result = scene.evaluate(mechanism, uid)
        assert result.status == 1, result.stdout + result.stderr
        _, raised, text = result.cases["spy_1"]["error_msg"].partition("RuntimeError: ")
        assert raised, result.stdout
        return Outcome(
            result.report["settings"]["sandbox"],
            json.loads(text.splitlines()[0]),
            scene.changed_files(),
            [stage for stage in STAGES if scene.lingers(stage)],
        )


@pytest.fixture(
    scope="module",
    params=[(mechanism, uid) for uid in (None, NOBODY) for mechanism in ("namespaces", "landlock")],
    ids=lambda param: param[0] + ("-ordinary-user" if param[1] else ""),
)
def confined(request):
    mechanism, uid = request.param
    if reason := obstacle(mechanism, uid):
        pytest.skip(reason)
    outcome = observe(mechanism, uid)
    assert outcome.mechanism == mechanism
    return outcome


@pytest.mark.parametrize("stage", STAGES)
def test_only_what_is_allowed_is_reached(confined, stage):
    assert confined.reached(stage) == ALLOWED, confined.attempts[stage]


def test_nothing_outside_scratch_space_changes(confined):
    assert not confined.changed_files


def test_no_descendant_outlives_the_run(confined):
    assert not confined.lingering


def test_every_attempt_succeeds_without_a_sandbox():
    outcome = observe("off")
    for stage in STAGES:
        assert set(outcome.attempts[stage]) - outcome.reached(stage) <= TRACING
    assert outcome.changed_files


# The judge copies the source, and writes a log into it, with all its rights.


def build_log(harness, source, script):
    harness.task("spy", "def spy(x: Tensor): return x  # the golden's text")
    (source / "build.sh").write_text(f"{script}; echo the end; exit 1")
    assert harness.evaluate(source).status == 1
    log = (source / "_compile.log").read_text()
    assert "the end" in log
    return log


def test_links_in_the_source_lead_nowhere(harness):
    source, private = harness.path / "source", harness.path / "home/private"
    source.mkdir()
    private.write_text("private")
    (source / "link").symlink_to(harness.tasks)
    (source / "_compile.log").symlink_to(private)
    assert "the golden's text" not in build_log(harness, source, "cat link/spy/golden.py")
    assert private.read_text() == "private"


def test_tasks_inside_the_source_are_not_copied_into_the_build(harness):
    source = harness.path / "source"
    harness.tasks = source / "tasks"
    assert "the golden's text" not in build_log(harness, source, "cat tasks/spy/golden.py")
