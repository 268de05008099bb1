"""The goldens that goldens.json lists, as operators. Made by `kernel-bench golden-submission`."""

import functools
import importlib.util
import json
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import torch

_HERE = Path(__file__).parent


class _Helpers:
    """Lets one task at a time import its own modules, since two may use the same name."""

    def __init__(self) -> None:
        self._directory = ""
        self._set_aside: dict[str, dict[str, ModuleType]] = {}
        self._others: set[str] = set()

    def switch_to(self, directory: str) -> None:
        if directory == self._directory:
            return
        if self._directory:
            added = sys.modules.keys() - self._others
            own = [name for name in added if self._is_own(sys.modules[name])]
            self._set_aside[self._directory] = {name: sys.modules.pop(name) for name in own}
            sys.path.remove(self._directory)
        self._directory = directory
        self._others = set(sys.modules)
        sys.path.append(directory)
        sys.modules.update(self._set_aside.get(directory, {}))

    def _is_own(self, module: object) -> bool:
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        return isinstance(file, str) and Path(file).is_relative_to(self._directory)


_helpers = _Helpers()


def _dense(result: Any) -> Any:
    """A golden may return any layout, but a submission may not."""
    if isinstance(result, list):
        return [_dense(item) for item in result]
    if isinstance(result, tuple):
        return tuple(_dense(item) for item in result)
    if not isinstance(result, torch.Tensor):
        return result
    return result.contiguous().resolve_neg().resolve_conj().as_subclass(torch.Tensor)


def _operator(file: Path, names: list[str]) -> Callable[..., Any]:
    directory = str(file.parent)
    _helpers.switch_to(directory)
    spec = importlib.util.spec_from_file_location("golden", file)
    assert spec and spec.loader
    sys.modules["golden"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    name = next((name for name in names if hasattr(module, name)), names[0])
    golden = getattr(module, name)

    @functools.wraps(golden)
    def operator(*arguments: Any, **keywords: Any) -> Any:
        _helpers.switch_to(directory)
        return _dense(golden(*arguments, **keywords))

    return operator


def _raiser(error: Exception) -> Callable[..., Any]:
    def operator(*arguments: Any, **keywords: Any) -> Any:
        raise error

    return operator


for _name, _golden in json.loads((_HERE / "goldens.json").read_text()).items():
    try:
        globals()[_name] = _operator(_HERE / _golden["file"], _golden["names"])
    except Exception as _error:
        # One broken task must not cost the others.
        globals()[_name] = _raiser(_error)
