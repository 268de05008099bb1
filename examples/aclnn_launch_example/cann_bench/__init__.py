"""Custom operators, called through aclnn. The library registers `torch.ops.cann_bench`."""

from pathlib import Path

import torch
import torch_npu  # noqa: F401 (the library links against it)

torch.ops.load_library(str(Path(__file__).with_name("_C.abi3.so")))
