from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from kernel_eval.base.loaders import TaskLoader
from kernel_eval.base.models import TaskSpec


class OperatorMatcherBase(ABC):
    """Runs in the candidate's worker, which gets this class and what it names, not its file."""

    def __init__(self, operator_loader: TaskLoader | None = None) -> None:
        """The loader has the specs, and its `bench_root` is a copy of the submission alone."""
        self.operator_loader = operator_loader

    @abstractmethod
    def load_ai_operator(self, operator_name: str) -> Callable[..., Any]:
        """Raises ImportError or AttributeError if the submission has no such operator."""

    def find_operator_info(self, operator_name: str) -> TaskSpec | None:
        return self.operator_loader.get_task(operator_name) if self.operator_loader else None

    def clear_cache(self) -> None:  # noqa: B027
        """The judge needs none: each submission has a process of its own."""
