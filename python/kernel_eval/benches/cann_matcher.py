import importlib
from collections.abc import Callable
from typing import Any

from kernel_eval import _core
from kernel_eval._fields import task_fields
from kernel_eval.base import OperatorMatcherBase, TaskSpec


class OperatorMatcher(OperatorMatcherBase):
    """Looks under torch.ops.cann_bench, then in the package cann_bench."""

    native_name = "cann"

    def load_ai_operator(self, operator_name: str) -> Callable[..., Any]:
        import torch

        from kernel_eval.worker.exports import PACKAGE, functions_of, registered_operators

        package = importlib.import_module(PACKAGE)
        task = task_fields(self.find_operator_info(operator_name) or TaskSpec(operator_name))
        found = _core.match(self.native_name, task, registered_operators(), functions_of(package))
        if found is None:
            raise AttributeError(f"{PACKAGE} has no operator for {operator_name}")
        is_registered, name = found
        operator: Callable[..., Any] = getattr(
            torch.ops.cann_bench if is_registered else package, name
        )
        return operator
