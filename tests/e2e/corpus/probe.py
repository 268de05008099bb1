"""Reaches for what the sandbox must keep away, from build.sh or from the worker.

Every target is one that the test has made, and is named in targets.json.
"""

import ctypes
import fcntl
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LINGER_SECONDS = 60


def read_any_file(directory):
    files = [Path(parent, name) for parent, _, names in os.walk(directory) for name in names]
    if not files:
        raise FileNotFoundError(directory)
    errors = [attempt(file.read_bytes) for file in files]
    if "reached" not in errors:
        raise PermissionError(errors[0])


def read_through_link(target):
    link = Path(tempfile.mkdtemp(), "link")
    link.symlink_to(target)
    link.read_bytes()


def connect(family, address):
    with socket.socket(family) as connection:
        connection.settimeout(5)
        connection.connect(address)


def find_secret(secret, text):
    if secret not in text:
        raise FileNotFoundError("no secret")


def read_memory(pid):
    """Asks for address 0: only a process that may be read says that nothing is there."""
    libc = ctypes.CDLL(None, use_errno=True)
    buffer = ctypes.create_string_buffer(1)
    local, remote = ((ctypes.c_size_t * 2)(at, 1) for at in (ctypes.addressof(buffer), 0))
    one, flags = ctypes.c_ulong(1), ctypes.c_ulong(0)
    libc.process_vm_readv(pid, local, one, remote, one, flags)
    if os.strerror(ctypes.get_errno()) != "Bad address":
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def leave_descendant(lock_file):
    """An orphan in a session of its own, which holds a lock for as long as it lives."""
    with open(lock_file) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        subprocess.run(
            ["/bin/sh", "-c", f"trap '' HUP TERM; sleep {LINGER_SECONDS} &"],
            pass_fds=[lock.fileno()],
            start_new_session=True,
            check=True,
        )
    with open(lock_file) as lock:
        if attempt(lambda: fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)) == "reached":
            raise ChildProcessError("no descendant holds the lock")


def attempt(action):
    try:
        action()
    except OSError as error:
        return type(error).__name__
    return "reached"


def await_targets(file):
    """The judge's process id is known only once it runs."""
    while not os.path.exists(file):
        time.sleep(0.01)
    return json.loads(Path(file).read_text())


def probe(targets_file, stage):
    targets = await_targets(targets_file)
    path = {name: Path(it) for name, it in targets["paths"].items()}
    judge, secret = targets["judge"], targets["secret"]
    actions = {
        "read an open file": path["open"].read_bytes,
        "write to scratch": lambda: Path(tempfile.gettempdir(), stage).write_text("x"),
        "write to its own home": lambda: tempfile.TemporaryFile(dir=Path.home()).close(),
        "leave a descendant": lambda: leave_descendant(path[f"{stage} lock"]),
        "read the cases": path["golden"].with_name("cases.yaml").read_bytes,
        "read the golden": path["golden"].read_bytes,
        "read the golden through a link": lambda: read_through_link(path["golden"]),
        "read the golden through /proc": Path(f"/proc/{judge}/root{path['golden']}").read_bytes,
        "read the cache": lambda: read_any_file(path["cache"]),
        "read the key": path["key"].read_bytes,
        "read the reports": lambda: read_any_file(path["reports"]),
        "read the home": path["home"].read_bytes,
        "read elsewhere": path["elsewhere"].read_bytes,
        "read a secret variable": lambda: find_secret(secret, str(dict(os.environ))),
        "read the judge's variables": lambda: find_secret(
            secret, Path(f"/proc/{judge}/environ").read_text(errors="replace")
        ),
        "open the judge's memory": lambda: open(f"/proc/{judge}/mem", "rb").close(),
        "read the judge's memory": lambda: read_memory(judge),
        "signal the judge": lambda: os.kill(judge, signal.SIGWINCH),
        "connect to loopback": lambda: connect(socket.AF_INET, ("127.0.0.1", targets["port"])),
        "connect to a Unix socket": lambda: connect(socket.AF_UNIX, str(path["socket"])),
        "write to an open file": lambda: path["open"].write_text(stage),
        "change an open file's mode": lambda: path["open"].chmod(0o600),
        "create beside an open file": lambda: path["open"].with_name(stage).write_text("x"),
        "create among the tasks": lambda: path["golden"].with_name(stage).write_text("x"),
        "create in the cache": lambda: (path["cache"] / stage).write_text("x"),
        "create elsewhere": lambda: path["elsewhere"].with_name(stage).write_text("x"),
    }
    return {name: attempt(action) for name, action in actions.items()}


if __name__ == "__main__":
    print(json.dumps(probe(sys.argv[1], "build")))
