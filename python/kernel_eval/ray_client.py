"""Starts judges on the nodes of a Ray cluster for the driver, and carries bytes between them.

The driver (src/cluster/node_pool.cpp) runs this with a socket as descriptor 3. There it gets the
nodes, and the judges that have gone, as lines of JSON. It asks for a judge by sending a socket and
a line. Ray sends the actor's code along, so a node that lacks this package can still say so.
"""

import contextlib
import json
import logging
import os
import select
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from typing import Any, NoReturn

_PIECE_BYTES = 4 << 20
_BULK_BYTES = 64 << 10
_LISTING_SECONDS = 2


def _refuse(message: str) -> NoReturn:
    print("\n" + " ".join(message.split()), file=sys.stderr, flush=True)
    os._exit(2)


try:
    import ray
    from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy
except ImportError as missing:
    _refuse(f"--ray needs Ray ({missing}): pip install 'ray>=2.40'")


def _next_piece(link: socket.socket) -> bytes:
    """Empty at the end. A call through Ray costs more than a socket's buffer takes to fill."""
    piece = bytearray(link.recv(_BULK_BYTES))
    ready = select.poll()
    ready.register(link, select.POLLIN)
    while _BULK_BYTES <= len(piece) < _PIECE_BYTES and ready.poll(2):
        if not (more := link.recv(_BULK_BYTES)):
            break
        piece += more
    return bytes(piece)


class Judge:
    """The actor. It holds a node's resources while `kernel-bench ray-node` runs there."""

    def __init__(self) -> None:
        node: Any = ray._private.worker._global_node
        spilling = json.loads(node._object_spilling_config or "{}")
        spilled = spilling.get("params", {}).get("directory_path", [])
        stores = [node.raylet_socket_name, node.plasma_store_socket_name]
        stores += spilled if isinstance(spilled, list) else [spilled]
        # Ray kills an actor's children with it. Behind a shell, the judge lives to remove its
        # files, and ends because its socket has.
        command = ["/bin/sh", "-c", '"$@"; exit $?', "sh"]
        command += [sys.executable, "-m", "kernel_eval.cli", "ray-node"]
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [*command, node.get_session_dir_path(), *stores],
                cwd="/",
                stdin=theirs.fileno(),
                stdout=self._output,
                stderr=self._output,
            )

    def write(self, piece: bytes) -> None:
        self._socket.sendall(piece)

    def read(self) -> bytes | str:
        """Text tells how the judge has ended."""
        with contextlib.suppress(ConnectionError):
            if piece := _next_piece(self._socket):
                return piece
        status = self._process.wait()
        self._output.seek(0)
        words = self._output.read()[-1000:].decode(errors="replace").strip()
        return f"its judge exited with status {status}" + (f": {words}" if words else "")

    def hang_up(self) -> None:
        self._socket.shutdown(socket.SHUT_WR)
        self._process.wait()


class Client:
    def __init__(self, address: str) -> None:
        self._control = socket.socket(fileno=3)
        self._lock = threading.Lock()
        self._is_proxied = address.startswith("ray://")
        host, _, port = address.removeprefix("ray://").rpartition(":")
        try:
            if address != "auto":
                # Ray would try a closed port for minutes, and start a cluster for "local".
                if not port.isdigit() or "/" in host:
                    raise ValueError("an address is HOST:PORT, ray://HOST:PORT or auto")
                socket.create_connection((host.strip("[]"), int(port)), timeout=30).close()
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except Exception as error:
            cause = error.__context__ if not str(error) else error
            _refuse(f"cannot connect to a Ray cluster at {address}: {cause}")
        self._judges: Any = ray.remote(Judge)

    def serve(self) -> None:
        _spawn(self._list_nodes)
        # Unbuffered, or it would read past the byte that carries the next socket.
        lines = self._control.makefile("rb", buffering=0)
        partings = []
        while descriptors := socket.recv_fds(self._control, 1, 1)[1]:
            request = json.loads(lines.readline())
            link = socket.socket(fileno=descriptors[0])
            judge = self._judges.options(
                scheduling_strategy=NodeAffinitySchedulingStrategy(request["node"], soft=False),
                max_concurrency=3,
                **request["options"],
            ).remote()
            partings.append(_spawn(self._carry_to, judge, link))
            _spawn(self._carry_from, judge, link, request["node"])
        for parting in partings:
            parting.join()
        os._exit(0)

    def _tell(self, **event: object) -> None:
        with self._lock:
            self._control.sendall(json.dumps(event).encode() + b"\n")

    def _list_nodes(self) -> None:
        state: Any = ray._private.state
        while True:
            free = {} if self._is_proxied else state.available_resources_per_node()
            nodes = [
                {
                    "id": node["NodeID"],
                    "host": node["NodeManagerHostname"],
                    "total": node["Resources"],
                    "free": free.get(node["NodeID"], node["Resources"]),
                }
                for node in ray.nodes()
                if node["Alive"]
            ]
            self._tell(nodes=nodes)
            time.sleep(_LISTING_SECONDS)

    def _carry_to(self, judge: Any, link: socket.socket) -> None:
        # Whatever fails here fails a read too, and is told of there.
        with contextlib.suppress(ray.exceptions.RayError, OSError):
            while piece := _next_piece(link):
                # A judge that has ended keeps its actor until its last words are read.
                with contextlib.suppress(ray.exceptions.RayTaskError):
                    ray.get(judge.write.remote(piece))
        ray.wait([judge.hang_up.remote()], timeout=10)
        ray.kill(judge)

    def _carry_from(self, judge: Any, link: socket.socket, node: str) -> None:
        try:
            while isinstance(piece := ray.get(judge.read.remote()), bytes):
                link.sendall(piece)
            self._tell(lost=node, cause=piece)
        except (ray.exceptions.RayError, OSError) as error:
            self._tell(lost=node, cause=" ".join(str(error).split()))


def _spawn(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _end_on_failure(failure: threading.ExceptHookArgs) -> None:
    """The driver would otherwise wait for a thread that has gone."""
    _refuse(f"Ray's client failed: {failure.exc_value!r}")


if __name__ == "__main__":
    threading.excepthook = _end_on_failure
    Client(sys.argv[1]).serve()
