from typing import Any

from kernel_eval.base import CaseLoader, TaskLoader
from kernel_eval.benches.cann_loader import CannCaseLoader, CannTaskLoader
from kernel_eval.registry._table import CASE_LOADERS, TASK_LOADERS


class LoaderRegistry:
    """A task loader that no bench names is a bench itself, with the case loader of its name."""

    @staticmethod
    def register_task_loader(name: str, loader_cls: type[TaskLoader]) -> None:
        TASK_LOADERS.add(name, loader_cls)

    @staticmethod
    def register_case_loader(name: str, loader_cls: type[CaseLoader]) -> None:
        CASE_LOADERS.add(name, loader_cls)

    @staticmethod
    def get_task_loader(name: str = "cann", *args: Any, **kwargs: Any) -> TaskLoader:
        """The other arguments, as a rule `bench_root`, are the constructor's."""
        loader: TaskLoader = TASK_LOADERS.get(name, CannTaskLoader)(*args, **kwargs)
        return loader

    @staticmethod
    def get_case_loader(name: str = "cann", *args: Any, **kwargs: Any) -> CaseLoader:
        loader: CaseLoader = CASE_LOADERS.get(name, CannCaseLoader)(*args, **kwargs)
        return loader

    @staticmethod
    def list_task_loaders() -> list[str]:
        return TASK_LOADERS.names()

    @staticmethod
    def list_case_loaders() -> list[str]:
        return CASE_LOADERS.names()
