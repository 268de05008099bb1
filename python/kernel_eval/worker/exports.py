"""What importing the package of a submission has made callable."""

import inspect
from types import ModuleType

import torch

PACKAGE = "cann_bench"


def registered_operators() -> list[str]:
    # dir(torch.ops.cann_bench) lists only the operators that somebody has looked up.
    names = (it for it in torch._C._dispatch_get_all_op_names() if it.startswith(f"{PACKAGE}::"))
    return sorted({name.split(".")[0].split("::")[1] for name in names})


def functions_of(module: ModuleType) -> list[str]:
    members = ((name, getattr(module, name, None)) for name in dir(module) if name[:1] != "_")
    return [name for name, value in members if callable(value) and not inspect.isclass(value)]
