"""How the classes that plugins register are made and called, in whatever process."""

import inspect
from collections.abc import Callable
from typing import Any

# What the **kwargs of a checker's check() gets.
CHECKER_SETTINGS = ["dtype", "threshold", "custom_thresholds", "ignore_indices", "atol", "rtol"]
# What it may name. docs/custom-benches.md says what each is.
CHECKER_ARGUMENTS = [
    "ai_output",
    "ai_outputs",
    "ref_output",
    "golden_output",
    "golden_outputs",
    "native_output",
    "native_outputs",
    "ref_func",
    "inputs",
    *CHECKER_SETTINGS,
]


def instantiate(part: Any, *arguments: Any) -> Any:
    """Takes a class or an instance. A constructor need not take the arguments."""
    if not isinstance(part, type):
        return part
    return part(*arguments) if inspect.signature(part).parameters else part()


def names_for(function: Callable[..., Any], task: dict[str, Any]) -> list[str]:
    """Goldens and operators are looked up by a task's id or by its name; both are tried."""
    parameter = next(iter(inspect.signature(function).parameters), "")
    names = [task["task_id"], task["name"]]
    return list(dict.fromkeys(names[::-1] if "name" in parameter else names))


def is_absence(error: BaseException) -> bool:
    """Whether a golden loader or a matcher means to say that it knows no such name."""
    return isinstance(error, ImportError | AttributeError | FileNotFoundError)
