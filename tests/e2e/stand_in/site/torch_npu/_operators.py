"""PyTorch's operators on the stand-in's cards: the CPU computes them, and a task is recorded."""

import ctypes
import os
from functools import partial
from pathlib import Path

import fake_cann
import torch
from fake_cann import context, host_view
from torch.utils._pytree import tree_leaves, tree_map

_aten = torch.ops.aten
_CPU = torch._C.DispatchKeySet(torch._C.DispatchKey.CPU)
_DLPACK_EXTENSION_DEVICE = 12
_VENDOR_KERNEL_US = 25
_TYPES = {"zero": "ZerosLike", "copy": "TensorMove"}
_SHARED_WITH_CPU = "as_strided view _reshape_alias unfold view_as_real view_as_complex"

_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def _is_on_card(value):
    return isinstance(value, torch.Tensor) and value.device.type == "npu"


def _on_card(tensor):
    """PyTorch's own helper makes tensors with no memory, and on card 0 only. DLPack lets any
    memory be declared to be on any card."""
    capsule = torch._C._to_dlpack(tensor)
    device = (ctypes.c_int * 2).from_address(_capsule_pointer(capsule, b"dltensor") + 8)
    device[:] = _DLPACK_EXTENSION_DEVICE, context.index
    return torch._C._from_dlpack(capsule)


def _allocate(operator, *args, device, **options):
    assert device.index in (None, context.index), f"{device} is not this process's card"
    return _on_card(operator(*args, **options))


def _launch_built_in(name, tensors):
    if not any(Path(os.environ["ASCEND_OPP_PATH"]).rglob("*.o")):
        # The task queue's thread meets this error, and the process does not recover.
        context.fault = 561103
    kind = _TYPES.get(name, name.title().replace("_", ""))
    row = {"name": f"aclnn{kind}_{kind}AiCore_{kind}", "type": kind, "core": "AI_VECTOR_CORE"}
    fake_cann.enqueue(lambda: None, _VENDOR_KERNEL_US, **row, **fake_cann.described(tensors))


def _compute(operator, *args, **kwargs):
    tensors = [it for it in tree_leaves([args, kwargs]) if _is_on_card(it)]
    context.current.run()
    _launch_built_in(operator._opname.strip("_"), tensors)
    if any(map(fake_cann.is_hollow, tensors)):
        return kwargs.get("out", args[0])
    views = {id(it): host_view(it) for it in tensors}
    originals = {id(views[id(it)]): it for it in tensors}
    args, kwargs = tree_map(lambda it: views.get(id(it), it), (args, kwargs))
    if "device" in kwargs:
        kwargs["device"] = "cpu"

    def back(value):
        if not isinstance(value, torch.Tensor):
            return value
        if id(value) not in originals:
            return _on_card(value)
        original = originals[id(value)]
        if original.shape != value.shape:
            original.data = _on_card(value)
        return original

    return tree_map(back, operator(*args, **kwargs))


def _resize(tensor, size, memory_format=None):
    if tensor.shape != tuple(size):
        tensor.data = _on_card(torch.empty(size, dtype=tensor.dtype))
    return tensor


def _copy(source, target, non_blocking=False):
    if _is_on_card(source) and _is_on_card(target):
        alike = source.dtype == target.dtype and source.shape == target.shape
        if alike and source.is_contiguous() and target.is_contiguous():
            return _copy_memory(target, source)
        return _compute(_aten.copy_.default, target, source)
    with fake_cann.blocking_copy(source.nbytes):
        host_view(target).copy_(host_view(source))
    return target


def _copy_memory(target, source, non_blocking=False):
    fake_cann.copy(target, source)
    return target


def _item(tensor):
    with fake_cann.blocking_copy(tensor.nbytes):
        return host_view(tensor).item()


def _contiguous(tensor, memory_format=torch.contiguous_format):
    return tensor if tensor.is_contiguous() else tensor.clone(memory_format=memory_format)


def _to(tensor, dtype, *options, **more):
    if dtype == torch.float64:
        dtype = torch.float32
    return tensor if dtype == tensor.dtype else _aten._to_copy(tensor, dtype=dtype)


_OWN_OPERATORS = {
    "copy_memory_(Tensor(a!) input, Tensor src, bool non_blocking=False) -> Tensor(a!)": (
        _copy_memory
    ),
    "get_npu_format(Tensor input) -> int": lambda tensor: 2,
    "npu_fast_gelu(Tensor input) -> Tensor": partial(_compute, _aten.gelu.default),
}


def register():
    aten = torch.library.Library("aten", "IMPL", "PrivateUse1")
    for name in _SHARED_WITH_CPU.split():
        aten.impl(name, partial(getattr(_aten, name).default.redispatch, _CPU))
    aten.impl("empty.memory_format", partial(_allocate, torch.empty))
    aten.impl("empty_strided", partial(_allocate, torch.empty_strided))
    aten.impl("resize_", _resize)
    aten.impl("_copy_from", _copy)
    aten.impl("_local_scalar_dense", _item)
    # Composite operators that torch_npu, or its version 2.7, has kernels of its own for.
    aten.impl("contiguous", _contiguous)
    aten.impl("to.dtype", _to)

    schemas = torch.library.Library("npu", "DEF")
    own = torch.library.Library("npu", "IMPL", "PrivateUse1")
    for schema, kernel in _OWN_OPERATORS.items():
        own.impl(schemas.define(schema), kernel)

    rest = torch.library.Library("_", "IMPL")
    rest.fallback(_compute, "PrivateUse1")
    return aten, schemas, own, rest
