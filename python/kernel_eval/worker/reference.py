"""The trusted worker: imports a task's golden file and calls its functions."""

import functools
import inspect
import itertools
import json
import os
import sys
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import TYPE_CHECKING, Any

import torch

from kernel_eval.worker import models, tracing
from kernel_eval.worker.server import Message, Worker
from kernel_eval.worker.task_files import execute, golden_name, seed_generators
from kernel_eval.worker.values import encode
from kernel_eval.worker.watch import watched

if TYPE_CHECKING:
    from kernel_eval.worker.plugin_parts import PluginParts

_HOOKS = ("get_input", "get_output", "validate_outputs")
_BY_POSITION = [{"name": "*", "annotation": ""}]
# Marks a place in sys.modules. Touching all that come before it would copy a fork's shared pages.
_END_OF_STARTUP = "kernel_eval.worker.end_of_startup"


def drop_python_meta_kernels() -> None:
    """Leaves meta tensors to PyTorch's C++ kernels.

    The Python ones import torch._dynamo, which takes as long as importing PyTorch. Where C++ has
    none, the judge learns the dtypes from a real run.
    """
    registrations = sys.modules.get("torch._meta_registrations")
    if library := getattr(registrations, "_meta_lib_dont_use_me_use_register_meta", None):
        library._destroy()


def _parameters(function: Callable[..., Any]) -> list[Message]:
    if isinstance(function, torch.nn.Module):
        function = function.forward
    try:
        declared = inspect.signature(function).parameters.values()
    except ValueError:
        return _BY_POSITION
    named = [it for it in declared if it.kind in (it.POSITIONAL_OR_KEYWORD, it.KEYWORD_ONLY)]
    first = next(iter(declared), None)
    if first and first.kind in (first.POSITIONAL_ONLY, first.VAR_POSITIONAL):
        return _BY_POSITION
    # A kernel cannot be expected to take `_stacklevel`, or whatever else PyTorch's function has.
    is_pytorchs = (getattr(function, "__module__", None) or "").startswith("torch.")
    parameters = []
    for parameter in named:
        annotation = "" if parameter.annotation is parameter.empty else str(parameter.annotation)
        described = {"name": parameter.name, "annotation": annotation}
        if parameter.default is not parameter.empty:
            described["default"] = encode(object() if is_pytorchs else parameter.default, [])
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
    return lambda *inputs, **keywords: _plain(function(*inputs, **keywords))


def _with_named_keywords(hook: Callable[..., Any]) -> Callable[..., Any]:
    """A hook is offered every input, output and attr; one without **kwargs gets those it names."""
    parameters = inspect.signature(hook).parameters
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return hook
    return lambda *outputs, **keywords: hook(
        *outputs, **{name: keywords[name] for name in keywords.keys() & parameters}
    )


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
        drop_python_meta_kernels()
        self._search_path = list(sys.path)
        # Their code is covered by their versions. They may lie anywhere, as after pip --user.
        installed = [it for it in sys.path if it.endswith(("/site-packages", "/dist-packages"))]
        self._libraries = [sys.prefix, sys.base_prefix, *installed]
        self._restore_settings = _saved_settings()
        sys.modules[_END_OF_STARTUP] = ModuleType(_END_OF_STARTUP)
        self.functions["matmul_rates"] = lambda: json.dumps(tracing.matmul_rates())
        self.functions["check"] = self._check
        self._own_functions = set(self.functions)
        self._plugins: PluginParts | None = None

    def load(self, path: list[int], names: list[str]) -> Message:
        file = os.fsdecode(bytes(path))
        self._begin_task(os.path.dirname(file))
        module = execute(file)
        name = golden_name(module, names)
        attributes = {"golden": name, "oracle": f"{name}_oracle", "bench": f"{name}_bench"}
        functions = {
            role: getattr(module, attribute)
            for role, attribute in (attributes | {hook: hook for hook in _HOOKS}).items()
            if hasattr(module, attribute)
        }
        parameters = _parameters(functions["golden"])
        for role in functions.keys() & _HOOKS:
            functions[role] = _with_named_keywords(functions[role])
        reply = self._offer(functions, parameters, _library_versions(module))
        # Meta tensors get a copy of the module, or a golden that memoises would keep one of them.
        copy = functools.cache(lambda: execute(file))
        native_name = attributes["bench" if "bench" in functions else "golden"]
        self.functions["meta"] = _with_plain_result(
            lambda *inputs, **keywords: getattr(copy(), native_name)(*inputs, **keywords)
        )
        self.functions["meta_get_output"] = _with_plain_result(
            lambda *outputs, **keywords: _with_named_keywords(copy().get_output)(
                *outputs, **keywords
            )
        )
        return reply

    def load_model(self, path: list[int], seed: int) -> Message:
        """In place of `load`, for a task of KernelBench."""
        file = os.fsdecode(bytes(path))
        self._begin_task(os.path.dirname(file))
        seed_generators(seed)
        task = execute(file)
        return self._offer(models.task_functions(task, seed), _BY_POSITION, _library_versions(task))

    def load_part(self, part: str, seed: int) -> Message:
        """In place of `load`, with a plugin's golden loader."""
        from kernel_eval.worker.plugin_parts import find_golden, input_hook

        script = json.loads(part)
        self._begin_task(os.path.join(script["root"], script["task"]["rel_path"]))
        plugins = self._plugin_parts()
        loader = plugins.unpack(script)
        with plugins.noting_files(opened := set(plugins.read_by_plugins)):
            functions = find_golden(loader, script, seed)
        golden = functions["golden"]
        functions["golden"] = models.placed(golden)
        if oracle := models.widened(golden):
            functions["oracle"] = oracle
        if hook := functions.get("get_input"):
            functions["get_input"] = input_hook(hook, _with_named_keywords(hook))
        if hook := functions.get("get_output"):
            functions["get_output"] = _with_named_keywords(hook)
        libraries = tuple(directory + os.sep for directory in self._libraries)
        files = [
            file
            for file in opened
            if not file.startswith(("/proc/", "/sys/", "/dev/"))
            and not (file.startswith(libraries) and file.endswith((".py", ".pyc")))
        ]
        module = sys.modules[loader.__module__]
        return self._offer(functions, _parameters(golden), _library_versions(module), files)

    def _offer(
        self,
        functions: dict[str, Callable[..., Any]],
        parameters: list[Message],
        libraries: dict[str, str],
        read: Iterable[str] = (),
    ) -> Message:
        self.functions |= {role: _with_plain_result(it) for role, it in functions.items()}
        golden, native = self.functions["golden"], functions.get("bench", functions["golden"])
        self.functions["watched"] = lambda *inputs, **keywords: watched(
            functools.partial(golden, *inputs)
        )(**keywords)
        self.functions["trace"] = lambda *inputs, **keywords: json.dumps(
            tracing.trace(lambda **_: native(*inputs, **keywords), {"*": inputs, **keywords})
        )
        files = {*self._modules_outside(self._libraries).values(), *read}
        return {
            "parameters": parameters,
            "hooks": list(functions),
            "files": [list(os.fsencode(it)) for it in sorted(files)],
            "libraries": libraries,
        }

    def _plugin_parts(self) -> "PluginParts":
        from kernel_eval.worker.plugin_parts import PluginParts

        if self._plugins is None:
            self._plugins = PluginParts()
        return self._plugins

    def _check(self, facts: str, **arguments: Any) -> str:
        from kernel_eval.worker.plugin_parts import Checking

        described = json.loads(facts)
        script = json.loads(described["part"])
        checker = self._plugin_parts().unpack(script)
        return Checking(self.functions, described).run(checker, script["wants"], **arguments)

    def before_call(self, inputs: list[torch.Tensor], seed: int | None) -> None:
        if seed is not None:
            seed_generators(seed)

    def _modules_outside(self, directories: list[str]) -> dict[str, str]:
        """The files of the modules that tasks have imported from anywhere else, by name."""
        inside = tuple(directory + os.sep for directory in directories)
        newest = itertools.takewhile(_END_OF_STARTUP.__ne__, reversed(sys.modules))
        added = {name for name in newest if not name.startswith("kernel_eval.")}
        if self._plugins:
            added -= self._plugins.modules
        files = {name: inspect.getattr_static(sys.modules[name], "__file__", "") for name in added}
        return {
            name: file
            for name, file in files.items()
            if isinstance(file, str)
            and os.path.isabs(file)
            and (name == "golden" or not file.startswith(inside))
        }

    def _begin_task(self, directory: str) -> None:
        # The last task's weights may take gigabytes.
        for role in self.functions.keys() - self._own_functions:
            del self.functions[role]
        # Two tasks may each have a helper module of the same name.
        for name in self._modules_outside(self._search_path):
            del sys.modules[name]
        sys.path[:] = [
            *self._search_path,
            directory,
            *(self._plugins.path if self._plugins else []),
        ]
        self._restore_settings()
