"""The untrusted worker: imports a submission and calls its operators."""

import importlib
import inspect
import os
import sys
from types import ModuleType

import torch

from kernel_eval.worker.guard import Guard
from kernel_eval.worker.server import Message, Worker

PACKAGE = "cann_bench"


def _operators() -> list[str]:
    # dir(torch.ops.cann_bench) lists only the operators that somebody has looked up.
    qualified = (name.split(".")[0].split("::") for name in torch._C._dispatch_get_all_op_names())
    return sorted({name for namespace, name in qualified if namespace == PACKAGE})


def _functions(module: ModuleType) -> list[str]:
    members = ((name, getattr(module, name, None)) for name in dir(module) if name[:1] != "_")
    return [name for name, value in members if callable(value) and not inspect.isclass(value)]


class CandidateWorker(Worker):
    def __init__(self) -> None:
        super().__init__()
        self._guard: Guard | None = None

    def guard(self, mode: str) -> Message:
        self._guard = Guard(mode)
        return {}

    def load(self, directory: list[int]) -> Message:
        if directory:
            sys.path.insert(0, os.fsdecode(bytes(directory)))
            importlib.invalidate_caches()
        module = importlib.import_module(PACKAGE)
        if self._guard:
            self._guard.after_import()
        operators, functions = _operators(), _functions(module)
        for name in operators:
            self.functions[f"torch.ops.{PACKAGE}.{name}"] = getattr(torch.ops.cann_bench, name)
        for name in functions:
            self.functions[f"{PACKAGE}.{name}"] = getattr(module, name)
        return {"operators": operators, "functions": functions}

    def before_call(self, inputs: list[torch.Tensor], seed: int | None) -> None:
        if self._guard:
            self._guard.watch(inputs)

    def after_call(self, reply: Message) -> None:
        if self._guard and (violations := self._guard.finish()):
            reply["violations"] = violations
