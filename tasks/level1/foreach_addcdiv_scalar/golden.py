from typing import List  # noqa: UP035

import torch


# CANN Bench recognises a tensor list by the spelling `List[`.
def foreach_addcdiv_scalar(
    x1: List[torch.Tensor],  # noqa: UP006
    x2: List[torch.Tensor],  # noqa: UP006
    x3: List[torch.Tensor],  # noqa: UP006
    scalar: float,
) -> List[torch.Tensor]:  # noqa: UP006
    return [_addcdiv(a, b, c, scalar) for a, b, c in zip(x1, x2, x3, strict=True)]


def _addcdiv(a: torch.Tensor, b: torch.Tensor, c: torch.Tensor, scalar: float) -> torch.Tensor:
    wide = b.to(torch.promote_types(b.dtype, torch.float32))
    return (wide / c).mul_(scalar).add_(a).to(a.dtype)
