"""Stands in for torch_npu in tests. It has only names and keywords that the real one has."""

import torch
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

from . import _operators, npu, profiler

__all__ = ["npu", "profiler"]
__version__ = "2.10.0.post4"

_setup_privateuseone_for_python_backend("npu", npu)
_libraries = _operators.register()

copy_memory_ = torch.ops.npu.copy_memory_
get_npu_format = torch.ops.npu.get_npu_format
npu_fast_gelu = torch.ops.npu.npu_fast_gelu
