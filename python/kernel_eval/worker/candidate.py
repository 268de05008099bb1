"""The untrusted worker: imports a submission and calls its operators."""

import importlib
import inspect
import os
import sys
from pathlib import Path
from types import ModuleType

import torch

from kernel_eval.worker.guard import Guard
from kernel_eval.worker.server import Message, Worker
from kernel_eval.worker.signatures import Signature, misfits, signature_of
from kernel_eval.worker.sources import Sources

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
        self._declared: dict[str, Signature] = {}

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

    def read(self, directory: list[int]) -> Message:
        """In place of `load`, for `fit` alone. Runs none of the submission's code."""
        sources = Sources(Path(os.fsdecode(bytes(directory))))
        operators, functions = sources.operators(), sources.functions()
        self._declared |= {f"torch.ops.{PACKAGE}.{name}": it for name, it in operators.items()}
        self._declared |= {f"{PACKAGE}.{name}": it for name, it in functions.items()}
        return {"operators": [*operators], "functions": [*functions], "problems": sources.problems}

    def fit(self, function: str, keywords: Message) -> Message:
        loaded = self.functions.get(function)
        signature = self._declared[function] if loaded is None else signature_of(loaded)
        return {} if signature is None else {"misfits": misfits(signature, keywords)}

    def before_call(self, inputs: list[torch.Tensor], seed: int | None) -> None:
        if self._guard:
            self._guard.watch(inputs)

    def after_call(self, reply: Message) -> None:
        if self._guard and (violations := self._guard.finish()):
            reply["violations"] = violations
