"""Python values to and from the tagged JSON of src/suite/binding.hpp."""

import math
import numbers
from typing import Any

import torch

# The position of the defect in what describe() gives.
DEFECT = 3


def decode(value: Any, tensors: list[torch.Tensor]) -> Any:
    if isinstance(value, list):
        return [decode(item, tensors) for item in value]
    if not isinstance(value, dict):
        return value
    ((tag, content),) = value.items()
    match tag:
        case "tensor":
            return tensors[content]
        case "float":
            return float(content)
        case "tuple":
            return tuple(decode(content, tensors))
        case "dict":
            return {key: decode(item, tensors) for key, item in content.items()}
        case "torch":
            return getattr(torch, content)
    raise TypeError(f"a value of type {content} cannot be passed between processes")


def decode_keywords(keywords: dict[str, Any], tensors: list[torch.Tensor]) -> dict[str, Any]:
    return {name: decode(value, tensors) for name, value in keywords.items()}


def encode(value: Any, tensors: list[torch.Tensor]) -> Any:
    """Appends the tensors that it meets to `tensors`."""
    if isinstance(value, torch.Tensor):
        tensors.append(value)
        return {"tensor": len(tensors) - 1}
    if isinstance(value, list):
        return [encode(item, tensors) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [encode(item, tensors) for item in value]}
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else {"float": str(float(value))}
    if isinstance(value, dict):
        return {"dict": {str(key): encode(item, tensors) for key, item in value.items()}}
    if isinstance(value, torch.dtype):
        return {"torch": str(value).removeprefix("torch.")}
    return {"opaque": type(value).__name__}


def describe(tensor: torch.Tensor) -> list[Any]:
    """The dtype, shape and address of a tensor's bytes, and why they are not its values, if so."""
    if type(tensor) is not torch.Tensor:
        return ["", [], 0, "subclass"]
    if tensor.layout is not torch.strided or tensor.is_neg() or tensor.is_conj():
        return ["", [], 0, "lazy"]
    defect = "" if tensor.is_contiguous() else "strided"
    return [str(tensor.dtype)[6:], tensor.shape, tensor.data_ptr(), defect]
