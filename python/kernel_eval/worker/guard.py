"""Enforces the submission rules (docs/submission-rules.md) inside the candidate worker."""

import sys
import threading
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

import torch

from . import guard_rules as rules
from .guard_data import CallData, tensors_in
from .guard_dispatch import Traps
from .guard_numpy import watch_numpy

_PROTECTED_APIS = """
    time.clock_gettime time.clock_gettime_ns time.monotonic time.monotonic_ns time.perf_counter
    time.perf_counter_ns time.time time.time_ns
    torch.accelerator.synchronize torch.cpu.synchronize torch.profiler.profile
    torch.cuda.synchronize torch.cuda.Event.record torch.cuda.Event.elapsed_time
    torch.npu.synchronize torch.npu.Event.record torch.npu.Event.elapsed_time
    torch_npu.profiler.profile torch_npu.profiler.schedule torch_npu.profiler._ExperimentalConfig
    torch_npu.profiler.tensorboard_trace_handler
    torch._C._DispatchModule.impl torch._C._DispatchModule.reset
    torch.Tensor.numpy torch.Tensor.__array_wrap__
"""
# These time nothing on an NPU, where torch_npu.contrib.transfer_to_npu replaces them with its own.
_UNUSED_ON_NPU = ("torch.cuda.", "torch.profiler.")


def _resolve(path: str) -> object:
    module, *attributes = path.split(".")
    root: object = sys.modules.get(module)
    api = reduce(lambda owner, name: getattr(owner, name, None), attributes, root)
    # While it records, torch_npu's profiler wraps the methods of Event and keeps them here.
    return getattr(api, "origin_func", api) if ".npu.Event." in path else api


class RuleViolation(RuntimeError):
    """Raised into the submission, in block mode, in place of a forbidden operator."""


class _Thread(threading.local):
    # What an operator calls in turn is not the submission's doing.
    inside_operator = False


class Guard:
    """One per process, for good. Construct it after importing the device's PyTorch extension and
    before importing the submission: operators registered later count as the submission's own.
    """

    def __init__(self, mode: str) -> None:
        if mode not in ("block", "warn"):
            raise ValueError(f"the guard mode must be block or warn, not {mode!r}")
        self._blocks = mode == "block"
        self._call: CallData | None = None
        self._violations: list[str] = []
        # A damaged guard vouches for no later call either.
        self._tampering: list[str] = []
        self._thread = _Thread()
        self._traps = Traps(self._on_operator, self._on_tampering)
        watch_numpy(self._is_data, self._on_numpy)
        unused = _UNUSED_ON_NPU if hasattr(torch, "npu") else ()
        apis = {it: _resolve(it) for it in _PROTECTED_APIS.split() if not it.startswith(unused)}
        self._apis = {path: api for path, api in apis.items() if api is not None}

    def after_import(self) -> None:
        """Sets the traps; until now, the framework ran at full speed."""
        self._traps.install()

    def watch(self, tensors: Iterable[torch.Tensor]) -> None:
        """Starts a call on these inputs. Until finish(), all work counts as the submission's."""
        # Checked here because it is untimed; a replacement made in a call shows in the next one.
        replaced = [path for path, api in self._apis.items() if _resolve(path) is not api]
        self._violations = self._tampering + [rules.replaced(path) for path in replaced]
        self._call = CallData(tensors)

    def finish(self) -> list[str]:
        """Ends the call, and returns one message for each distinct violation."""
        self._call = None
        return self._violations

    def _on_operator(self, operator: str, arguments: list[Any], run: Callable[[], Any]) -> Any:
        call = self._call
        if call is None or self._thread.inside_operator:
            return run()
        self._thread.inside_operator = True
        try:
            complaint = call.check(operator, list(tensors_in(arguments)))
            if complaint:
                self._violate(complaint(operator))
            result = run()
            # Small arguments can still give a large result, as in arange or repeat.
            checks_result = not complaint and operator not in rules.OVERWRITES
            if checks_result and any(map(call.includes, tensors_in([result]))):
                self._violate(rules.on_data(operator))
            return result
        finally:
            self._thread.inside_operator = False

    def _is_data(self, tensor: torch.Tensor) -> bool:
        call = self._call
        return call is not None and call.includes(tensor)

    def _on_numpy(self, function: str) -> None:
        if self._call is not None:
            self._violate(rules.on_data(function))

    def _on_tampering(self, what: str) -> None:
        message = rules.replaced(what)
        if message not in self._tampering:
            self._tampering.append(message)
            if self._call is not None:
                self._violations.append(message)

    def _violate(self, message: str) -> None:
        if message not in self._violations:
            self._violations.append(message)
        if self._blocks:
            raise RuleViolation(message)
