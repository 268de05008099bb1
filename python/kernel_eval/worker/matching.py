"""Runs a plugin's matcher in the candidate's worker."""

import base64
import importlib
import importlib.util
import json
import os
import pickle
import pkgutil
import sys
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from kernel_eval._fields import task_from_fields
from kernel_eval._parts import instantiate, is_absence, names_for
from kernel_eval.base import TaskLoader, TaskSpec
from kernel_eval.worker.exports import PACKAGE
from kernel_eval.worker.server import explain
from kernel_eval.worker.task_files import seed_generators


class Match(NamedTuple):
    task_id: str
    # "loaded", "absent", or whose exception it was: "candidate" or "plugin".
    outcome: str
    operator: Callable[..., Any] | None = None
    cause: str = ""


class StagedTasks(TaskLoader):
    """The selected tasks, under a root that holds the submission and nothing else."""

    def __init__(self, bench_root: str, tasks: list[TaskSpec]) -> None:
        super().__init__(bench_root)
        self._tasks = tasks

    def list_tasks(self) -> list[TaskSpec]:
        return list(self._tasks)


class Matching:
    def __init__(self, script: str, tree: str) -> None:
        sent = json.loads(script)
        self._tasks: dict[str, dict[str, Any]] = {it["task_id"]: it for it in sent["tasks"]}
        self._tree = tree
        self._submission = [os.path.dirname(tree)]
        loader = StagedTasks(tree, [task_from_fields(fields) for fields in sent["tasks"]])
        self._matcher = instantiate(pickle.loads(base64.b64decode(sent["pickle"])), loader)

    def import_packages(self, site: str, installed: bool) -> None:
        """So that their operators are registered: `cann_bench`, or else all that a wheel holds."""
        sys.path[:0] = [site, self._tree]
        importlib.invalidate_caches()
        spec = importlib.util.find_spec(PACKAGE)
        if spec and spec.origin and (installed or spec.origin.startswith(site)):
            self._submission += spec.submodule_search_locations or [spec.origin]
            names = [PACKAGE]
        else:
            names = [it.name for it in pkgutil.iter_modules([site]) if it.name[0] != "_"]
        for name in names:
            importlib.import_module(name)

    def match(self, task_id: str, seed: int) -> Match:
        load = self._matcher.load_ai_operator
        absences = []
        for name in names_for(load, self._tasks[task_id]):
            seed_generators(seed)
            try:
                if (operator := load(name)) is not None:
                    return Match(task_id, "loaded", operator)
                absences.append(f"load_ai_operator({name!r}) returned None")
            except BaseException as error:
                cause = explain(error).replace(self._tree + os.sep, "")
                if self._is_submissions(error):
                    return Match(task_id, "candidate", cause=cause)
                if not is_absence(error):
                    return Match(task_id, "plugin", cause=cause)
                absences.append(cause.split("\n")[0])
        return Match(task_id, "absent", cause="; ".join(dict.fromkeys(absences)))

    def _is_submissions(self, error: BaseException) -> bool:
        """Whether it came from running, compiling or linking a file of the submission."""
        files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            files.append(error.filename or self._tree)
        elif isinstance(error, ImportError):
            files.append(error.path or "")
        if any(file.startswith(tuple(self._submission)) for file in files):
            return True
        # A compiler or the dynamic loader names the file that it could not use.
        if not is_absence(error) and self._submission[0] in str(error):
            return True
        cause = error.__cause__ or error.__context__
        return cause is not None and self._is_submissions(cause)
