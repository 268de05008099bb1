"""The trusted worker: imports a task's golden file and calls its functions."""

import functools
import importlib.util
import inspect
import json
import os
import random
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
import torch

from kernel_eval.worker import tracing
from kernel_eval.worker.server import Message, Worker
from kernel_eval.worker.values import encode
from kernel_eval.worker.watch import watched


def _drop_python_meta_kernels() -> None:
    """Leaves meta tensors to PyTorch's C++ kernels.

    The Python ones import torch._dynamo, which takes as long as importing PyTorch. Where C++ has
    none, the judge learns the dtypes from a real run.
    """
    registrations = sys.modules.get("torch._meta_registrations")
    if library := getattr(registrations, "_meta_lib_dont_use_me_use_register_meta", None):
        library._destroy()


def _parameters(function: Callable[..., Any]) -> list[Message]:
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        annotation = "" if parameter.annotation is parameter.empty else str(parameter.annotation)
        described = {"name": parameter.name, "annotation": annotation}
        if parameter.default is not parameter.empty:
            described["default"] = encode(parameter.default, [])
        parameters.append(described)
    return parameters


def _library_versions(module: ModuleType) -> dict[str, str]:
    """Of the packages whose modules, classes or functions the golden file has imported."""
    owners = (
        value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
        for value in vars(module).values()
    )
    packages = sorted({owner.split(".")[0] for owner in owners if isinstance(owner, str)})
    return {name: str(getattr(sys.modules.get(name), "__version__", "")) for name in packages}


def _plain(value: Any) -> Any:
    """Goldens may return any layout; the judge reads bytes."""
    if isinstance(value, torch.Tensor):
        return value.as_subclass(torch.Tensor).resolve_conj().resolve_neg().contiguous()
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_plain, value))
    return value


def _with_plain_result(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda **keywords: _plain(function(**keywords))


def _with_named_keywords(hook: Callable[..., Any]) -> Callable[..., Any]:
    """A hook is offered every input, output and attr; one without **kwargs gets those it names."""
    parameters = inspect.signature(hook).parameters
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return hook
    return lambda **keywords: hook(
        **{name: keywords[name] for name in keywords.keys() & parameters}
    )


def _execute(file: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location("golden", file)
    assert spec and spec.loader
    module = sys.modules["golden"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _saved_settings() -> Callable[[], None]:
    """Gives what undoes a golden's changes to PyTorch's global settings."""
    threads = torch.get_num_threads()

    def restore() -> None:
        torch.set_default_dtype(torch.float32)
        if torch.empty(0).device.type != "cpu":
            torch.set_default_device(None)
        torch.set_grad_enabled(False)
        torch.set_float32_matmul_precision("highest")
        torch.set_flush_denormal(False)
        if torch.are_deterministic_algorithms_enabled():
            torch.use_deterministic_algorithms(False)
        if torch.get_num_threads() != threads:
            torch.set_num_threads(threads)

    return restore


class ReferenceWorker(Worker):
    def __init__(self) -> None:
        super().__init__()
        _drop_python_meta_kernels()
        self._search_path = list(sys.path)
        self._restore_settings = _saved_settings()
        self._startup_modules = set(sys.modules)
        self.functions["matmul_rates"] = lambda: json.dumps(tracing.matmul_rates())

    def load(self, path: list[int], names: list[str]) -> Message:
        file = os.fsdecode(bytes(path))
        module = self._import(file)
        name = next((name for name in names if callable(getattr(module, name, None))), None)
        if name is None:
            raise AttributeError(f"{file} defines no function named {names[0]}")
        golden = getattr(module, name)
        hooks = {
            role: getattr(module, attribute)
            for role, attribute in [
                ("oracle", f"{name}_oracle"),
                ("bench", f"{name}_bench"),
                ("get_input", "get_input"),
                ("get_output", "get_output"),
                ("validate_outputs", "validate_outputs"),
            ]
            if hasattr(module, attribute)
        }
        native = hooks.get("bench", golden)
        # Meta tensors get a copy of the module, or a golden that memoises would keep one of them.
        copy = functools.cache(lambda: _execute(file))
        native_name = f"{name}_bench" if "bench" in hooks else name
        self.functions["meta"] = _with_plain_result(
            lambda **keywords: getattr(copy(), native_name)(**keywords)
        )
        for role, function in {"golden": golden, **hooks}.items():
            is_offered_all = role in ("get_input", "get_output", "validate_outputs")
            self.functions[role] = _with_plain_result(
                _with_named_keywords(function) if is_offered_all else function
            )
        self.functions["watched"] = watched(self.functions["golden"])
        self.functions["trace"] = lambda **keywords: json.dumps(tracing.trace(native, keywords))
        files = sorted(self._modules_outside([sys.prefix, sys.base_prefix]).values())
        return {
            "parameters": _parameters(golden),
            "hooks": list(hooks),
            "files": [list(os.fsencode(it)) for it in files],
            "libraries": _library_versions(module),
        }

    def before_call(self, inputs: list[torch.Tensor], seed: int | None) -> None:
        if seed is not None:
            torch.default_generator.manual_seed(seed)
            random.seed(seed)
            np.random.seed(seed % 2**32)

    def _modules_outside(self, directories: list[str]) -> dict[str, str]:
        """The files of the modules that tasks have imported from anywhere else, by name."""
        inside = tuple(directory + os.sep for directory in directories)
        added = sys.modules.keys() - self._startup_modules
        files = {name: inspect.getattr_static(sys.modules[name], "__file__", "") for name in added}
        return {
            name: file
            for name, file in files.items()
            if isinstance(file, str)
            and os.path.isabs(file)
            and (name == "golden" or not file.startswith(inside))
        }

    def _import(self, file: str) -> ModuleType:
        # Two tasks may each have a helper module of the same name.
        for name in self._modules_outside(self._search_path):
            del sys.modules[name]
        sys.path[:] = [*self._search_path, os.path.dirname(file)]
        self._restore_settings()
        return _execute(file)
