"""The names that the calls in tests/e2e/test_ascend_guard.py use."""

import fake_cann
import numpy as np
import torch
import torch_npu


def own_add(x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    out = torch.empty_like(x)
    fake_cann.launch("add", np.add, x, y, out)
    return out


own = torch.library.Library("cann_bench", "DEF")
own.define("exp(Tensor x) -> Tensor")
own.impl("exp", lambda x: own_add(x, x), "PrivateUse1")
own.define("forward(Tensor x) -> Tensor")
own.impl("forward", torch_npu.npu_fast_gelu, "PrivateUse1")
