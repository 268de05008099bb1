import ctypes
from pathlib import Path

import torch

_LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("libkernels.so")))
# In the order of DType in kernel.h.
_NAMES = ["float32", "float16", "bfloat16", "float64", "int8", "int16", "int32", "int64", "uint8"]
_DTYPES = {getattr(torch, name): code for code, name in enumerate([*_NAMES, "bool"])}


def _to_c(value):
    if isinstance(value, torch.Tensor):
        return ctypes.c_void_p(value.data_ptr())
    if isinstance(value, torch.dtype):
        return ctypes.c_int64(_DTYPES[value])
    if isinstance(value, int):
        return ctypes.c_int64(value)
    if isinstance(value, float):
        return ctypes.c_double(value)
    if isinstance(value, list | tuple):
        items = [item.data_ptr() if isinstance(item, torch.Tensor) else item for item in value]
        return (ctypes.c_int64 * len(items))(*items)
    return value.encode() if isinstance(value, str) else value


def call(name, *arguments):
    """Calls an `extern "C" void` function, each of whose parameters must have exactly this type:

    tensor: a pointer to its data    None: a null pointer    torch.dtype: DType
    int or bool: int64_t             float: double           str: const char*
    list of ints, or a shape: const int64_t*                 list of tensors: void* const*
    """
    getattr(_LIBRARY, name)(*map(_to_c, arguments))
