"""Notices NumPy computing on the data.

Tensor.numpy() itself must pass, since it is one way to hand a pointer to a kernel. So for data it
returns an array subclass that reports computation. np.asarray() sheds the subclass: this stops the
obvious route, not a determined one.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch

_ALLOWED_FUNCTIONS = """
    atleast_1d atleast_2d atleast_3d broadcast_arrays broadcast_to empty_like expand_dims
    may_share_memory moveaxis ndim ravel reshape result_type shape shares_memory size
    split squeeze swapaxes transpose
"""
# Methods that compute or copy without going through a ufunc.
_METHODS = "argmax argmin argpartition argsort astype copy dot nonzero partition repeat sort take"


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return np.asarray(value)
    if type(value) in (list, tuple):
        return type(value)(map(_plain, value))
    return value


def _data_array_type(report: Callable[[str], None]) -> type:
    def run(name: str, function: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        report(f"numpy.{name}")
        return function(*_plain(args), **{key: _plain(value) for key, value in kwargs.items()})

    class DataArray(np.ndarray[Any, Any]):
        def __array_ufunc__(self, ufunc: Any, method: str, *args: Any, **kwargs: Any) -> Any:
            return run(ufunc.__name__, getattr(ufunc, method), args, kwargs)

        def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
            name = function.__name__
            if name in ("full_like", "ones_like", "zeros_like"):
                # They fill their result with np.copyto, which a DataArray would report.
                return function(*_plain(args), **kwargs)
            if name in _ALLOWED_FUNCTIONS.split():
                return super().__array_function__(function, types, args, kwargs)
            return run(name, function, args, kwargs)

    def reporting(name: str) -> Callable[..., Any]:
        return lambda *args, **kwargs: run(name, getattr(np.ndarray, name), args, kwargs)

    for name in _METHODS.split():
        setattr(DataArray, name, reporting(name))
    return DataArray


def watch_numpy(is_data: Callable[[torch.Tensor], bool], report: Callable[[str], None]) -> None:
    data_array = _data_array_type(report)
    tensor_type: Any = torch.Tensor
    real_numpy, real_wrap = tensor_type.numpy, tensor_type.__array_wrap__

    def numpy(self: torch.Tensor, *, force: bool = False) -> Any:
        array = real_numpy(self, force=force)
        return array.view(data_array) if is_data(self) else array

    # NumPy calls this with the result of np.exp(tensor).
    def array_wrap(self: torch.Tensor, array: Any) -> Any:
        if is_data(self):
            report("numpy.ufunc")
        return real_wrap(self, array)

    tensor_type.numpy = numpy
    tensor_type.__array_wrap__ = array_wrap
