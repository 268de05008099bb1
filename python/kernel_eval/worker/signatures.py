"""Tells, without calling it, whether an operator of a submission would take a set of keywords."""

import inspect
from typing import Any

import torch

from kernel_eval.worker.values import decode

# A function's, the schemas of an operator's overloads, or None if it cannot be read.
Signature = inspect.Signature | list[torch.FunctionSchema] | None


def signature_of(function: Any) -> Signature:
    if isinstance(function, torch._ops.OpOverloadPacket):
        return [getattr(function, overload)._schema for overload in function.overloads()]
    if isinstance(function, torch._ops.OpOverload):
        return [function._schema]
    try:
        return inspect.signature(function)
    except (TypeError, ValueError):
        return None


def _name_misfits(given: list[str], taken: list[str] | None, required: list[str]) -> list[str]:
    unknown = [] if taken is None else [name for name in given if name not in taken]
    return [f"takes no keyword '{name}'" for name in unknown] + [
        f"requires '{name}', which is not passed" for name in required if name not in given
    ]


def _function_misfits(signature: inspect.Signature, keywords: dict[str, Any]) -> list[str]:
    parameters = signature.parameters.values()
    named = [it for it in parameters if it.kind in (it.POSITIONAL_OR_KEYWORD, it.KEYWORD_ONLY)]
    takes_any = any(it.kind is it.VAR_KEYWORD for it in parameters)
    positional = [
        it.name for it in parameters if it.kind is it.POSITIONAL_ONLY and it.default is it.empty
    ]
    return [f"takes '{name}' by position only" for name in positional] + _name_misfits(
        [name for name in keywords if name not in positional],
        None if takes_any else [it.name for it in named],
        [it.name for it in named if it.default is it.empty],
    )


class _AnyTensors(list[torch.Tensor]):
    def __getitem__(self, position: Any) -> Any:
        return torch.empty(2)


def _kind_of(value: Any) -> str:
    if isinstance(value, list | tuple) and value:
        return f"{type(value).__name__} of {_kind_of(value[0])}"
    return "None" if value is None else type(value).__name__


def _type_misfits(argument: torch.Argument, tagged: Any) -> list[str]:
    if isinstance(tagged, dict) and "opaque" in tagged:
        return []
    value = decode(tagged, _AnyTensors())
    # PyTorch names only the first argument that it cannot convert, so each is tried alone.
    alone = torch.FunctionSchema("alone", "", [argument], [], False, False)
    try:
        fits = torch._C._check_schema_allow_fake_script_object(alone, **{argument.name: value})
    except RuntimeError:
        fits = False
    # The conversion lets None pass as an undefined tensor, which no kernel expects.
    if fits and not (value is None and isinstance(argument.type, torch.TensorType)):
        return []
    return [f"declares '{argument.name}' as {argument.real_type}, but is passed {_kind_of(value)}"]


def _schema_misfits(schema: torch.FunctionSchema, keywords: dict[str, Any]) -> list[str]:
    arguments = {argument.name: argument for argument in schema.arguments}
    required = [name for name, argument in arguments.items() if not argument.has_default_value()]
    found = _name_misfits(list(keywords), list(arguments), required)
    for name, value in keywords.items():
        found += _type_misfits(arguments[name], value) if name in arguments else []
    return found


def misfits(
    signature: inspect.Signature | list[torch.FunctionSchema], keywords: dict[str, Any]
) -> list[str]:
    """Each completes "the operator ...". The values are tagged; an opaque one may be anything."""
    if isinstance(signature, inspect.Signature):
        return _function_misfits(signature, keywords)
    return min((_schema_misfits(schema, keywords) for schema in signature), key=len)
