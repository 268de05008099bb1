from typing import Any

import torch


def mc2_distributed_golden(
    ctx: dict[str, Any], inputs: dict[str, Any], attrs: dict[str, Any]
) -> torch.Tensor:
    x2 = inputs["x2"].t() if attrs.get("is_trans_b") else inputs["x2"]
    y = torch.matmul(inputs["x1"], x2)
    if inputs["bias"] is not None:
        y += inputs["bias"]
    ctx["dist"].all_reduce(y)
    return y
