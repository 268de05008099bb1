"""A real Ray cluster on loopback, in a network namespace where nothing else can be reached.

Each node has a PID namespace too, whose first process waits for the end of its input. So a node
dies all at once, like a machine, and none outlives the process that started it.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ADDRESS = "127.0.0.1:6379"
# Ray listens there too if ray[client] is installed.
CLIENT_ADDRESS = "ray://127.0.0.1:10001"
ISOLATE = ["unshare", "--map-root-user", "--net"]
AS_MACHINE = ["unshare", "--pid", "--fork", "--mount-proc"]

_HOLD_NETWORK = """
import fcntl, socket, struct, sys
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
print("ready", flush=True)
sys.stdin.read()
"""
_HOLD_NODE = 'mount --bind "$HOME" "$0" && "$@" >&2 && echo ready && read _'


def can_isolate():
    return subprocess.run([*ISOLATE, *AS_MACHINE, "true"], capture_output=True).returncode == 0


class Cluster:
    def __init__(self):
        # Not under pytest's directory: the paths of Ray's sockets must be short.
        self._directory = tempfile.TemporaryDirectory(prefix="kb-", dir="/tmp")
        self.path = Path(self._directory.name)
        self.session = self.path / "ray/session_latest"
        # Where each node has its home, so that nodes can be installed alike and yet differ.
        self.local = self.path / "local"
        self.local.mkdir()
        self._processes = {}
        network = self._hold("network", [*ISOLATE, sys.executable, "-c", _HOLD_NETWORK])
        # What a command begins with to run where the cluster can be reached.
        self.enter = ["nsenter", f"-t{network.pid}", "--user", "--net", "--preserve-credentials"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill_nodes()
        self.kill("network")
        self._directory.cleanup()

    def add_node(self, name, cores, flags=(), environment=None):
        """The first is the head. `cores` are the numbers of those that it runs on."""
        home = self.path / name
        (home / "tmp").mkdir(parents=True, exist_ok=True)
        role = ["--address", ADDRESS]
        if len(self._processes) == 1:
            role = ["--head", "--include-dashboard=false", "--temp-dir", self.session.parent]
        start = [sys.executable, "-m", "ray.scripts.scripts", "start", *role, *flags]
        start += ["--node-ip-address=127.0.0.1", "--disable-usage-stats"]
        start += [f"--num-cpus={len(cores)}", "--object-store-memory=80000000"]
        start += ["--min-worker-port=0", "--max-worker-port=0"]
        pinned = ["taskset", "--cpu-list", ",".join(map(str, cores))]
        inherited = {
            variable: value
            for variable, value in os.environ.items()
            if not variable.startswith(("XDG_", "RAY_", "OMP_"))
        }
        self._hold(
            name,
            [*self.enter, *AS_MACHINE, *pinned, "sh", "-c", _HOLD_NODE, self.local, *start],
            {
                **inherited,
                "HOME": str(home),
                "TMPDIR": str(home / "tmp"),
                "RAY_USAGE_STATS_ENABLED": "0",
                # Other programs' memory must not have Ray kill a judge.
                "RAY_memory_monitor_refresh_ms": "0",
                **(environment or {}),
            },
        )

    def kill(self, name):
        self._processes.pop(name).communicate()

    def kill_nodes(self):
        """The next one to be added is the head of a new cluster at the same address."""
        for name in reversed(list(self._processes)[1:]):
            self.kill(name)

    def _hold(self, name, command, environment=None):
        log = self.path / f"{name}.log"
        with log.open("w") as errors:
            process = self._processes[name] = subprocess.Popen(
                list(map(str, command)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=environment,
                cwd="/",
                text=True,
            )
        if process.stdout.readline() != "ready\n":
            raise RuntimeError(f"{name} did not start:\n{log.read_text()}")
        return process
