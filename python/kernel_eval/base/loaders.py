"""The parts that read a bench. Each is made anew for every run, from the bench's root."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kernel_eval.base.models import CaseSpec, TaskSpec


def task_name_of(case: CaseSpec) -> str:
    """In lower case."""
    metadata = case.metadata or {}
    return str(case.operator or metadata.get("task_name") or metadata.get("operator")).lower()


class OperatorDirMixin:
    def __init__(self, bench_root: str | os.PathLike[str] | None = None) -> None:
        self.bench_root = Path(bench_root or ".")


class TaskLoader(OperatorDirMixin):
    def list_tasks(self) -> list[TaskSpec]:
        raise NotImplementedError("a task loader needs list_tasks()")

    def get_task(self, task_id: str) -> TaskSpec | None:
        """By id, or else by name in any case."""
        tasks = self.list_tasks()
        by_id = (task for task in tasks if task.task_id == task_id)
        by_name = (task for task in tasks if task.name.lower() == task_id.lower())
        return next(by_id, None) or next(by_name, None)

    def get_statistics(self) -> dict[str, Any]:
        return {"total": len(self.list_tasks())}


class CaseLoader(OperatorDirMixin):
    """Needs one of scan_all() and scan_by_task()."""

    def scan_all(self) -> list[CaseSpec]:
        raise NotImplementedError("a case loader needs scan_all() or scan_by_task()")

    def scan_by_task(self, task_name: str) -> list[CaseSpec]:
        return [case for case in self.scan_all() if task_name_of(case) == task_name.lower()]

    def get_statistics(self) -> dict[str, Any]:
        return {"total": len(self.scan_all())}


class GoldenLoaderBase(OperatorDirMixin):
    """Runs in the reference worker."""

    def get_golden_function(self, task_id: str) -> Callable[..., Any]:
        """Raises ImportError or AttributeError to be asked again with the task's name."""
        raise NotImplementedError("a golden loader needs get_golden_function()")

    def get_input_function(self, task_id: str) -> Callable[..., Any] | None:
        """Its function returns the list of inputs for one call."""
        return None

    def get_output_function(self, task_id: str) -> Callable[..., Any] | None:
        """Its function turns the outputs of the golden and the candidate into what is compared."""
        return None
