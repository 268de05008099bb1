"""Goldens and candidates that are modules with weights, as KernelBench's are."""

import base64
import contextlib
import copy
import functools
import io
import os
import pickle
import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

import torch

from kernel_eval.worker.task_files import execute, seed_generators

Function = Callable[..., Any]

_CPU = torch.device("cpu")
# How much of a tensor is looked at for a structure, and the least in which one means anything.
_SAMPLE_SIDE = 256
_LEAST_SIDE = 4


def module_of(function: Function) -> torch.nn.Module | None:
    owner = getattr(function, "__self__", function)
    return owner if isinstance(owner, torch.nn.Module) else None


def placed(function: Function, device: torch.device = _CPU) -> Function:
    """Moves the function's module, if any, to `device`, and later to wherever its inputs are."""
    module = module_of(function)
    if module is None:
        return function
    module.to(device)

    def call(*inputs: Any, **keywords: Any) -> Any:
        nonlocal device
        for value in (*inputs, *keywords.values()):
            if isinstance(value, torch.Tensor):
                if value.device != device:
                    module.to(device := value.device)
                break
        return function(*inputs, **keywords)

    call.__wrapped__ = function  # type: ignore[attr-defined]
    return call


def widened(function: Function) -> Function | None:
    """The function of a float64 copy of its module, for the truth; None if it has no weights."""
    module = module_of(function)
    if module is None or not module.state_dict():
        return None

    @functools.cache
    def wide() -> Function:
        twin = copy.deepcopy(module).cpu().double()
        return twin if function is module else getattr(twin, function.__name__)

    return lambda *inputs, **keywords: wide()(*inputs, **keywords)


def _leaves(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in _leaves(item)]
    return [value]


def _tensors_in(value: Any) -> list[torch.Tensor]:
    return [leaf for leaf in _leaves(value) if isinstance(leaf, torch.Tensor)]


def _forward(model: Function) -> Function:
    """KernelBench allows any layout and nesting; making them plain counts as the model's time."""

    # The reference's calls carry the constructor's arguments too.
    def call(*inputs: Any, **_: Any) -> tuple[Any, ...]:
        outputs = _leaves(model(*inputs))
        return tuple(it.contiguous() if type(it) is torch.Tensor else it for it in outputs)

    call.__wrapped__ = model  # type: ignore[attr-defined]
    return call


def _has_structure(tensor: torch.Tensor) -> bool:
    """Whether its values are triangular, symmetric, sorted or normalised, so not to be permuted."""
    if tensor.numel() < _LEAST_SIDE or tensor.is_complex():
        return False
    matrix = torch.atleast_2d(tensor[(0,) * (tensor.dim() - 2)])
    corner = matrix[:_SAMPLE_SIDE, :_SAMPLE_SIDE].float()
    if corner.min() == corner.max():
        return False
    signs = []
    if (side := min(corner.shape)) >= _LEAST_SIDE:
        square = corner[:side, :side]
        signs += [square.triu(1).eq(0), square.tril(-1).eq(0), square.isclose(square.T)]
    if corner.shape[1] >= _LEAST_SIDE:
        rows = matrix[:_LEAST_SIDE].float()
        signs += [corner.diff() >= 0, corner.diff() <= 0]
        signs += [(total - 1).abs() < 1e-3 for total in (rows.sum(1), rows.norm(dim=1))]
    return any(sign.all() for sign in signs)


class _ConstructorPickler(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        if getattr(obj, "__module__", None) == "golden":
            raise TypeError(
                f"get_init_inputs() returned {obj!r}, whose definition is in the task's file, "
                "which a submission cannot see"
            )
        return NotImplemented


def _construct(model_class: Function, arguments: str, seed: int) -> Function:
    # Both workers unpickle what the trusted one has pickled, never the other way round.
    values = pickle.loads(base64.b64decode(arguments))
    seed_generators(seed)
    model: Function = model_class(*values)
    return model


def task_functions(task: ModuleType, seed: int) -> dict[str, Function]:
    """The golden and the hooks of a KernelBench task. src/judge/task_inputs.cpp calls them."""
    seed_generators(seed)
    _ConstructorPickler(file := io.BytesIO()).dump(list(task.get_init_inputs()))
    arguments = base64.b64encode(file.getvalue()).decode()
    model = _construct(task.Model, arguments, seed)
    get_inputs = task.get_inputs

    def get_input() -> tuple[list[Any], str, bool]:
        inputs = on_host(get_inputs())
        return inputs, arguments, any(map(_has_structure, _tensors_in(inputs)))

    def foresee() -> tuple[int, list[torch.Tensor]]:
        """The bytes of the weights, and the inputs as tensors without data."""
        weights = model.state_dict().values() if isinstance(model, torch.nn.Module) else ()
        inputs = []
        # A get_inputs that looks at its own values is measured once it has really run.
        with contextlib.suppress(Exception), torch.device("meta"):
            inputs = [it.to("meta") for it in _tensors_in(get_inputs())]
        return sum(it.nbytes for it in _tensors_in([*weights])), inputs

    functions = {"golden": _forward(placed(model)), "get_input": get_input, "foresee": foresee}
    if oracle := widened(model):
        functions["oracle"] = _forward(oracle)
    return functions


def on_host(inputs: Any) -> list[Any]:
    """What an input hook returned, as a list whose tensors the judge can read."""

    def fetch(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return (list if isinstance(value, list) else tuple)(map(fetch, value))
        return value.detach().cpu() if isinstance(value, torch.Tensor) else value

    if not isinstance(inputs, list | tuple | torch.Tensor):
        raise TypeError(f"the inputs must be a list, not a {type(inputs).__name__}")
    return [fetch(inputs)] if isinstance(inputs, torch.Tensor) else list(fetch(inputs))


def build_answer(file: str, arguments: str, seed: int, device: torch.device) -> Function:
    sys.path.insert(0, os.path.dirname(file))
    seed_generators(seed)
    answer = execute(file, "ai_op")
    model_class = getattr(answer, "ModelNew", None) or getattr(answer, "Model", None)
    if model_class is None:
        raise AttributeError(f"{os.path.basename(file)} defines no class ModelNew")
    return _forward(placed(_construct(model_class, arguments, seed), device))
