"""A parent of workers; src/process/fork_server.hpp describes the forking itself.

Every fork can read all of this process, so it never loads a task, a plugin or a submission. It runs
no operator either: a thread pool would not survive the fork.
"""

import contextlib
import ctypes
import gc
import importlib
import os
import sys
import tempfile

import torch

from kernel_eval import _core
from kernel_eval.worker import candidate, reference
from kernel_eval.worker.guard import Guard
from kernel_eval.worker.server import Message

_REQUEST_DESCRIPTOR = 3
# The others are the same in a fork, or were set by an import.
_OWN_VARIABLES = ("HOME", "TMPDIR", "KERNEL_BENCH_CHILD_")


class _GuardWithTraps(Guard):
    """Setting the traps takes longer than all the rest of a small evaluation."""

    def __init__(self, mode: str) -> None:
        super().__init__(mode)
        super().after_import()

    def after_import(self) -> None:
        pass


def _guarded_candidate(guard_mode: str) -> type:
    ready = _GuardWithTraps(guard_mode)

    class GuardedCandidate(candidate.CandidateWorker):
        def guard(self, mode: str) -> Message:
            assert mode == guard_mode
            self._guard = ready
            return {}

    return GuardedCandidate


def prepare(role: str = "", guard_mode: str = "") -> type | None:
    """Does ahead what each worker of the role would do, and gives their class if it is special."""
    if role == "candidate":
        return _guarded_candidate(guard_mode)
    if role == "reference":
        reference.drop_python_meta_kernels()
        importlib.import_module("numpy.random")
    return None


def serve() -> None:
    """Returns in each fork, as if it had been started with its own arguments and environment."""
    remove_openmp_registration()
    gc.freeze()
    directory = os.getcwd()
    ctypes.pythonapi.PyOS_BeforeFork()
    order = _core.serve_forks(_REQUEST_DESCRIPTOR)
    # Among much else, this seeds the module `random` anew.
    ctypes.pythonapi.PyOS_AfterFork_Child()

    command, _, environment = os.fsdecode(order).rstrip("\0").partition("\0\0")
    words = command.split("\0")
    sys.argv[1:] = words[words.index(str(__package__)) + 1 :]
    for name in [name for name in os.environ if name.startswith(_OWN_VARIABLES)]:
        del os.environ[name]
    os.environ.update(entry.partition("=")[::2] for entry in environment.split("\0"))
    sys.path[:] = [os.getcwd() if path == directory else path for path in sys.path]
    tempfile.tempdir = None
    torch.default_generator.seed()
    if generators := sys.modules.get("numpy.random"):
        generators.seed()


def remove_openmp_registration() -> None:
    """LLVM's OpenMP removes this file at exit, and a worker is killed instead."""
    with contextlib.suppress(OSError):
        os.unlink(f"/dev/shm/__KMP_REGISTERED_LIB_{os.getpid()}_{os.getuid()}")
