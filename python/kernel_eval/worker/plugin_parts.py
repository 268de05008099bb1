"""Runs a plugin's golden loader and checker in the reference worker."""

import base64
import contextlib
import importlib.abc
import importlib.machinery
import importlib.util
import inspect
import json
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from typing import Any

import torch

from kernel_eval._fields import from_fields, plain
from kernel_eval._parts import instantiate, is_absence, names_for
from kernel_eval.base import CaseSpec
from kernel_eval.worker import models
from kernel_eval.worker.task_files import seed_generators
from kernel_eval.worker.values import encode

Function = Callable[..., Any]


class _PluginFinder(importlib.abc.MetaPathFinder):
    """Finds a plugin's modules where the judge's process has them, whatever their names."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}

    def find_spec(self, fullname: str, *_: Any, **__: Any) -> importlib.machinery.ModuleSpec | None:
        file = self.files.get(fullname)
        return importlib.util.spec_from_file_location(fullname, file) if file else None


class PluginParts:
    """One for each worker, made when the first part arrives."""

    def __init__(self) -> None:
        self._finder = _PluginFinder()
        sys.meta_path.insert(0, self._finder)
        self._parts: dict[str, Any] = {}
        self._opened: set[str] | None = None
        sys.addaudithook(self._note_opened)
        # What importing the plugins has read, the modules that it added, and where they look.
        self.read_by_plugins: set[str] = set()
        self.modules: set[str] = set()
        self.path: list[str] = []

    def _note_opened(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and self._opened is not None and not isinstance(arguments[0], int):
            self._opened.add(os.path.abspath(os.fsdecode(arguments[0])))

    @contextlib.contextmanager
    def noting_files(self, opened: set[str]) -> Iterator[None]:
        """A golden may come from any file, and its cached results must not outlive that."""
        self._opened = opened
        try:
            yield
        finally:
            self._opened = None

    def unpack(self, script: dict[str, Any]) -> Any:
        os.chdir(script["directory"])
        self.path = script["path"]
        sys.path += [path for path in self.path if path not in sys.path]
        if script["pickle"] not in self._parts:
            self._finder.files |= script["files"]
            before = set(sys.modules)
            with self.noting_files(self.read_by_plugins):
                self._parts[script["pickle"]] = pickle.loads(base64.b64decode(script["pickle"]))
            self.modules |= sys.modules.keys() - before
        return self._parts[script["pickle"]]


def find_golden(part: Any, script: dict[str, Any], seed: int) -> dict[str, Function]:
    """The golden as the loader gave it, and its hooks."""
    loader = instantiate(part, script["root"])
    errors = []
    for name in names_for(loader.get_golden_function, script["task"]):
        seed_generators(seed)
        try:
            golden = loader.get_golden_function(name)
            break
        except Exception as error:
            if not is_absence(error) and not isinstance(error, KeyError):
                raise
            errors.append(error)
    else:
        raise errors[0]
    if not callable(golden):
        raise TypeError(f"get_golden_function({name!r}) returned {golden!r}")
    functions = {"golden": golden}
    for role in "get_input", "get_output":
        getter = getattr(loader, f"{role}_function", None)
        if getter and (hook := getter(names_for(getter, script["task"])[0])) is not None:
            functions[role] = hook
    return functions


def input_hook(hook: Function, call_hook: Function) -> Function:
    """Offers `hook`, which `call_hook` calls, the case besides the drawn inputs and attrs."""
    named = inspect.signature(hook).parameters

    def call(case_spec: dict[str, Any], **offered: Any) -> list[Any]:
        case = from_fields(CaseSpec, case_spec)
        dtype = case.dtypes[0] if case.dtypes else "float32"
        more = {
            "case_spec": case,
            "param": {**(case.attrs or {}), "shape": str(case.input_shapes), "dtype": dtype},
            "device": "cpu",
        }
        return models.on_host(call_hook(**{it: more[it] for it in more.keys() & named} | offered))

    return call


def _holds_tensors(value: Any) -> bool:
    tensors: list[torch.Tensor] = []
    encode(value, tensors)
    return bool(tensors)


class Checking:
    """One call of a checker. src/judge/expected.cpp gives the arguments."""

    def __init__(self, functions: dict[str, Function], facts: dict[str, Any]) -> None:
        self._functions = functions
        self._facts = facts

    def _as_returned(self, outputs: list[Any]) -> Any:
        is_tuple = len(outputs) > 1 or isinstance(self._facts["layout"], list)
        return tuple(outputs) if is_tuple else outputs[0]

    def _reference(self, call: dict[str, Any], attrs: dict[str, Any]) -> tuple[list[Any], Function]:
        """The inputs, and the golden as a function of those alone."""
        positional = call.pop("*", None)
        names = [name for name, value in call.items() if _holds_tensors(value)]

        def ref_func(*inputs: Any, **keywords: Any) -> Any:
            if positional is None:
                inputs, keywords = (), dict(zip(names, inputs, strict=False)) | keywords
            result = self._functions["golden"](*inputs, **call | keywords)
            if hook := self._functions.get("get_output"):
                items = result if isinstance(result, list | tuple) else [result]
                named = dict(zip(self._facts["output_names"], items, strict=False))
                result = hook(*([] if named else items), **attrs | named)
            is_lone = isinstance(result, tuple) and len(result) == 1
            return result[0] if is_lone else result

        return [call[name] for name in names] if positional is None else positional, ref_func

    def run(
        self,
        checker: Any,
        wants: list[str],
        call: dict[str, Any],
        hook_attrs: dict[str, Any],
        actual: list[Any],
        truth: list[Any],
        native: list[Any],
    ) -> str:
        thresholds = self._facts["thresholds"]
        inputs, ref_func = self._reference(call, hook_attrs)
        offered = {
            "dtype": self._facts["dtype"],
            "threshold": self._facts["threshold"],
            "custom_thresholds": thresholds,
            "ignore_indices": [i for i, output in enumerate(actual) if output is None],
            **{name: thresholds[name] for name in ("atol", "rtol") if name in thresholds},
            "ai_output": self._as_returned(actual),
            "ai_outputs": actual,
            "ref_output": self._as_returned(truth),
            "golden_output": self._as_returned(truth),
            "golden_outputs": truth,
            "native_output": self._as_returned(native),
            "native_outputs": native,
            "inputs": inputs,
            "ref_func": ref_func,
        }
        keywords = {name: offered[name] for name in wants if name in offered}
        return json.dumps(self._verdict(checker.check(**keywords)))

    def _verdict(self, result: Any) -> dict[str, Any]:
        passed = getattr(result, "passed", result)
        if hasattr(passed, "item"):
            passed = passed.item()
        # Anything is true in Python: a tuple (False, "why") would pass.
        if not isinstance(passed, bool):
            raise TypeError(f"check() must return an AccuracyResult or a bool, not {result!r:.100}")
        cause = getattr(result, "error_msg", None) or "the checker rejected the values"
        threshold = getattr(result, "threshold", None)
        metadata = getattr(result, "metadata", None) or {}
        figures = {
            it: value.item() if getattr(value, "ndim", 1) == 0 else value
            for it, value in metadata.items()
        }
        return {
            "passed": passed,
            "cause": "" if passed else str(cause),
            "threshold": self._facts["threshold"] if threshold is None else float(threshold),
            # Strict JSON has no infinity or NaN.
            "metadata": json.loads(json.dumps(plain(figures)), parse_constant=str),
        }
