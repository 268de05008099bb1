import math

import torch


def exp(
    x: torch.Tensor, base: float = -1.0, scale: float = 1.0, shift: float = 0.0
) -> torch.Tensor:
    log_base = math.log(base) if base > 0 else 1.0
    slope, offset = scale * log_base, shift * log_base
    if slope == 1 and offset == 0:
        return torch.exp(x)
    # Rounding the exponent to 16 bits would cost the result most of its digits.
    wide = x.to(torch.promote_types(x.dtype, torch.float32))
    return torch.add(offset, wide, alpha=slope).exp_().to(x.dtype)
