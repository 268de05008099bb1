import math
from typing import List  # noqa: UP035

import torch


# CANN Bench recognises a tensor list by the spelling `List[`.
def foreach_norm(x: List[torch.Tensor], scalar: float) -> List[torch.Tensor]:  # noqa: UP006
    return [_norm(member, scalar).to(member.dtype) for member in x]


def _norm(x: torch.Tensor, p: float) -> torch.Tensor:
    if p == 0:
        return (x != 0).sum()
    if math.isinf(p):
        return torch.linalg.vector_norm(x, p)
    # vector_norm keeps a running sum, which drifts over millions of float32 terms and would
    # excuse the same error in a candidate. sum() adds in a cascade.
    wide = x.to(torch.promote_types(x.dtype, torch.float32))
    terms = wide.square() if p == 2 else wide.abs().pow_(p)
    return terms.sum().pow(1 / p)
