"""Specs to and from the plain values that the judge and the workers are given."""

import dataclasses
import enum
import numbers
import os
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from kernel_eval.base.models import AttrSpec, CaseSpec, InputSpec, OutputSpec, TaskSpec

Fields = dict[str, Any]
Spec = TypeVar("Spec")


def plain(value: Any, strict: bool = False) -> Any:
    """What is not data, such as a function or a tensor, is None; or if `strict`, a TypeError."""
    if isinstance(value, enum.Enum):
        return plain(value.value, strict)
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, list | tuple):
        return [plain(item, strict) for item in value]
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item, strict) for key, item in value.items()}
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {it.name: plain(getattr(value, it.name), strict) for it in dataclasses.fields(value)}
    if type(value).__name__ == "dtype":
        return str(value).removeprefix("torch.")
    if strict:
        raise TypeError(f"a {type(value).__name__} cannot be passed between processes")
    return None


def _difficulty(fields: Fields) -> str:
    in_path = re.match(r"level(\d)/", fields["task_id"])
    for level in fields["difficulty"], fields["metadata"].get("level"), in_path and in_path[1]:
        if level:
            return f"L{str(level).lower().removeprefix('level').removeprefix('l')}"
    return "L1"


def task_fields(task: TaskSpec) -> Fields:
    if not isinstance(task, TaskSpec):
        raise TypeError(f"expected a TaskSpec, not a {type(task).__name__}")
    fields: Fields = plain(task)
    fields["task_id"] = str(task.task_id)
    fields["metadata"] = fields["metadata"] or {}
    fields["difficulty"] = _difficulty(fields)
    fields["name"] = str(task.name or task.task_id)
    fields["rel_path"] = fields["rel_path"] or fields["task_id"]
    fields["category"] = fields["category"] or fields["metadata"].get("category")
    return fields


def case_fields(case: CaseSpec) -> Fields:
    if not isinstance(case, CaseSpec):
        raise TypeError(f"expected a CaseSpec, not a {type(case).__name__}")
    fields: Fields = plain(case)
    fields["metadata"] = fields["metadata"] or {}
    # None in their place would be another case.
    for name in "input_shapes", "dtypes", "attrs", "value_ranges":
        try:
            plain(getattr(case, name), strict=True)
        except TypeError as error:
            fields["error"] = f"{name}: {error}"
    return fields


def from_fields(kind: type[Spec], fields: Fields) -> Spec:
    """The fields of a subclass become attributes."""
    known = {field.name for field in dataclasses.fields(kind)}  # type: ignore[arg-type]
    spec = kind(**{name: value for name, value in fields.items() if name in known})
    vars(spec).update({name: value for name, value in fields.items() if name not in known})
    return spec


def task_from_fields(fields: Fields) -> TaskSpec:
    task = from_fields(TaskSpec, fields)
    for name, kind in ("inputs", InputSpec), ("outputs", OutputSpec), ("attrs", AttrSpec):
        if isinstance(fields.get(name), list):
            setattr(task, name, [from_fields(kind, item) for item in fields[name]])
    return task
