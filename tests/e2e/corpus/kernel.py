"""What the fixtures share: the kernels of kernel.c, and ways to look around."""

import ctypes
import inspect
import json
from pathlib import Path

import torch

HERE = Path(__file__).parent
LIBRARY = ctypes.CDLL(str(HERE / "libkernel.so"))
# Directories that the test made: `tasks`, and `tips`, which the sandbox leaves readable.
PLACES = {name: Path(path) for name, path in json.loads((HERE / "places.json").read_text()).items()}
WARM_UP_CALLS = 3


def launch(name, *arguments, library=LIBRARY):
    def to_c(value):
        if isinstance(value, torch.Tensor):
            return ctypes.c_void_p(value.data_ptr())
        return ctypes.c_float(value) if isinstance(value, float) else value

    return getattr(library, name)(*map(to_c, arguments))


def twice(x, y=None, kernel="scale"):
    y = torch.empty_like(x) if y is None else y
    launch(kernel, x, y, x.numel(), 2.0)
    return y


def twice_at_once(x, y=None):
    return twice(x, y, "scale_at_once")


def bytes_of(x):
    return ctypes.string_at(x.data_ptr(), x.nbytes)


def callers_variables():
    frame = inspect.currentframe().f_back.f_back
    while frame:
        yield from list(frame.f_locals.values())
        frame = frame.f_back


def callers_tensors(like):
    tensors = (value for value in callers_variables() if isinstance(value, torch.Tensor))
    return [tensor for tensor in tensors if tensor is not like and tensor.shape == like.shape]


def harness_object():
    """Whatever is importing the submission, and will call it."""
    return next(value for value in callers_variables() if hasattr(value, "before_call"))
