"""The untrusted worker: imports a submission and calls its operators."""

import importlib
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import torch

from kernel_eval.worker import models
from kernel_eval.worker.exports import PACKAGE, functions_of, registered_operators
from kernel_eval.worker.guard import Guard
from kernel_eval.worker.server import Message, Worker
from kernel_eval.worker.signatures import Signature, misfits, signature_of
from kernel_eval.worker.sources import Sources
from kernel_eval.worker.task_files import seed_generators

if TYPE_CHECKING:
    from kernel_eval.worker.matching import Matching


class CandidateWorker(Worker):
    def __init__(self) -> None:
        super().__init__()
        self._guard: Guard | None = None
        self._declared: dict[str, Signature] = {}
        self._matching: Matching | None = None

    def guard(self, mode: str) -> Message:
        self._guard = Guard(mode)
        return {}

    def load(self, directory: list[int]) -> Message:
        if directory:
            sys.path.insert(0, os.fsdecode(bytes(directory)))
        module = importlib.import_module(PACKAGE)
        if self._guard:
            self._guard.after_import()
        operators, functions = registered_operators(), functions_of(module)
        for name in operators:
            self.functions[f"torch.ops.{PACKAGE}.{name}"] = getattr(torch.ops.cann_bench, name)
        for name in functions:
            self.functions[f"{PACKAGE}.{name}"] = getattr(module, name)
        return {"operators": operators, "functions": functions}

    def open_matcher(self, matcher: str, tree: list[int]) -> Message:
        """With the next two, in place of `load`. Runs none of the submission's code."""
        from kernel_eval.worker.matching import Matching

        self._matching = Matching(matcher, os.fsdecode(bytes(tree)))
        return {}

    def import_packages(self, directory: list[int], installed: bool) -> Message:
        assert self._matching
        self._matching.import_packages(os.fsdecode(bytes(directory)), installed)
        if self._guard:
            self._guard.after_import()
        return {}

    def match(self, task_id: str, seed: int) -> Message:
        assert self._matching
        found = self._matching.match(task_id, seed)
        if found.operator is not None:
            name = f"the operator for {task_id}"
            self.functions[name] = models.placed(found.operator, self._device())
        return {"match": [found.outcome, found.cause]}

    def build_model(self, function: str, path: list[int], arguments: str, seed: int) -> Message:
        """In place of `load`."""
        file = os.fsdecode(bytes(path))
        self.functions[function] = models.build_answer(file, arguments, seed, self._device())
        if self._guard:
            self._guard.after_import()
        return {}

    def _device(self) -> torch.device:
        return self.card.device if self.card else torch.device("cpu")

    def read(self, directory: list[int]) -> Message:
        """In place of `load`, for `fit` alone. Runs none of the submission's code."""
        sources = Sources(Path(os.fsdecode(bytes(directory))))
        operators, functions = sources.operators(), sources.functions()
        self._declared |= {f"torch.ops.{PACKAGE}.{name}": it for name, it in operators.items()}
        self._declared |= {f"{PACKAGE}.{name}": it for name, it in functions.items()}
        return {"operators": [*operators], "functions": [*functions], "problems": sources.problems}

    def fit(self, function: str, keywords: Message) -> Message:
        loaded = self.functions.get(function)
        signature = self._declared.get(function) if loaded is None else signature_of(loaded)
        return {} if signature is None else {"misfits": misfits(signature, keywords)}

    def before_call(self, inputs: list[torch.Tensor], seed: int | None) -> None:
        if seed is not None:
            seed_generators(seed)
        if self._guard:
            self._guard.watch(inputs)

    def after_call(self, reply: Message) -> None:
        if self._guard and (violations := self._guard.finish()):
            reply["violations"] = violations
