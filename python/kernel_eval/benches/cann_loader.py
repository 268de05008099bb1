"""Reads directories with proto.yaml, cases.yaml and golden.py."""

import functools
import os
from collections.abc import Callable
from types import ModuleType
from typing import Any

from kernel_eval import _core
from kernel_eval._fields import from_fields, task_from_fields
from kernel_eval.base import CaseLoader, CaseSpec, GoldenLoaderBase, TaskLoader, TaskSpec


class CannTaskLoader(TaskLoader):
    native_name = "cann"

    def list_tasks(self) -> list[TaskSpec]:
        tasks = _core.list_tasks(self.native_name, os.fspath(self.bench_root), "")
        return [task_from_fields(fields) for fields in tasks]


class CannCaseLoader(CaseLoader):
    native_name = "cann"

    def scan_all(self) -> list[CaseSpec]:
        root = os.fspath(self.bench_root)
        return [
            from_fields(CaseSpec, fields)
            for task in _core.list_tasks(self.native_name, root, "")
            for fields in _core.list_cases(self.native_name, root, task)
        ]


class GoldenLoader(GoldenLoaderBase):
    native_name = "cann"

    def get_golden_function(self, task_id: str) -> Callable[..., Any]:
        from kernel_eval.worker.task_files import golden_name

        module, names = self._open(task_id)
        golden: Callable[..., Any] = getattr(module, golden_name(module, names))
        return golden

    def get_input_function(self, task_id: str) -> Callable[..., Any] | None:
        return getattr(self._open(task_id)[0], "get_input", None)

    def get_output_function(self, task_id: str) -> Callable[..., Any] | None:
        return getattr(self._open(task_id)[0], "get_output", None)

    @functools.cached_property
    def _open(self) -> Callable[[str], tuple[ModuleType, list[str]]]:
        from kernel_eval.worker.task_files import execute

        @functools.cache
        def open_task(task_id: str) -> tuple[ModuleType, list[str]]:
            root = os.fspath(self.bench_root)
            for task in _core.list_tasks(self.native_name, root, task_id):
                if task["task_id"] == task_id:
                    file, names = _core.locate_golden(self.native_name, root, task)
                    return execute(file), names
            raise ImportError(f"{root} has no task {task_id}")

        return open_task
