"""Tells, without calling it, whether an operator of a submission would take a set of keywords."""

import inspect
from typing import Any

import torch

from kernel_eval.worker.values import decode

# A function's, the schemas of an operator's overloads, or None if it cannot be read.
Signature = inspect.Signature | list[torch.FunctionSchema] | None


def signature_of(function: Any) -> Signature:
    if isinstance(model := inspect.unwrap(function), torch.nn.Module):
        function = model.forward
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


def _count_misfit(passed: int, taken: int) -> list[str]:
    return [f"takes {taken} argument(s) by position, but is passed {passed}"]


def _function_misfits(
    signature: inspect.Signature, passed: int, keywords: dict[str, Any]
) -> list[str]:
    kinds = inspect.Parameter
    declared = signature.parameters.values()
    slots = [it for it in declared if it.kind <= kinds.POSITIONAL_OR_KEYWORD]
    if passed > len(slots) and all(it.kind is not kinds.VAR_POSITIONAL for it in declared):
        return _count_misfit(passed, len(slots))
    left = slots[passed:] + [it for it in declared if it.kind is kinds.KEYWORD_ONLY]
    named = [it for it in left if it.kind is not kinds.POSITIONAL_ONLY]
    positional = [it.name for it in left if it not in named and it.default is it.empty]
    takes_any = any(it.kind is kinds.VAR_KEYWORD for it in declared)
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


def _lacks_kernel(schema: torch.FunctionSchema) -> bool:
    # Empty for a schema that was only read from the sources. Each kernel has a line with "boxed".
    dump = torch._C._dispatch_dump(f"{schema.name}.{schema.overload_name}".rstrip("."))
    return bool(dump) and "boxed ]" not in dump


def _schema_misfits(
    schema: torch.FunctionSchema, positional: list[Any], keywords: dict[str, Any]
) -> list[str]:
    slots = [argument.name for argument in schema.arguments if not argument.kwarg_only]
    if len(positional) > len(slots):
        return _count_misfit(len(positional), len(slots))
    keywords = dict(zip(slots, positional, strict=False)) | keywords
    arguments = {argument.name: argument for argument in schema.arguments}
    required = [name for name, argument in arguments.items() if not argument.has_default_value()]
    found = _name_misfits(list(keywords), list(arguments), required)
    for name, value in keywords.items():
        found += _type_misfits(arguments[name], value) if name in arguments else []
    return found + (["has a def() but no impl()"] if _lacks_kernel(schema) else [])


def misfits(
    signature: inspect.Signature | list[torch.FunctionSchema], keywords: dict[str, Any]
) -> list[str]:
    """Each completes "the operator ...". The values are tagged; an opaque one may be anything."""
    positional = keywords.pop("*", [])
    if isinstance(signature, inspect.Signature):
        return _function_misfits(signature, len(positional), keywords)
    return min((_schema_misfits(schema, positional, keywords) for schema in signature), key=len)
