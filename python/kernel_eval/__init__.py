"""kernel-bench: builds, checks, times and scores kernels. The logic is in the C++ core."""

import importlib

# As typing.TYPE_CHECKING. The command and the workers pass through here, and need none of this.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from kernel_eval._core import InputError, pass_at_k
    from kernel_eval._plugins import load_plugin
    from kernel_eval.evaluation import Workers, evaluate
    from kernel_eval.results import CaseResult, Evaluation, OperatorResult

__all__ = [
    "CaseResult",
    "Evaluation",
    "InputError",
    "OperatorResult",
    "Workers",
    "evaluate",
    "load_plugin",
    "pass_at_k",
]

if not TYPE_CHECKING:
    _HOMES = {
        "_core": ["InputError", "pass_at_k"],
        "_plugins": ["load_plugin"],
        "evaluation": ["Workers", "evaluate"],
        "results": ["CaseResult", "Evaluation", "OperatorResult"],
    }

    def __dir__() -> list[str]:
        return __all__

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
