import math
from typing import List  # noqa: UP035

import torch

_OUTLIERS = 8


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


def get_input(x: list[torch.Tensor], scalar: float, **kwargs: object) -> list[list[torch.Tensor]]:
    """The norm of uniform values follows from their range, or from a sample of them."""
    return [[_with_outliers(member, scalar) for member in x] if scalar != 0 else x]


def _with_outliers(x: torch.Tensor, p: float) -> torch.Tensor:
    """Scales a few elements, the last among them, until they weigh about as much as the rest."""
    count = x.numel()
    gain = 4 ** math.copysign(1, p) if math.isinf(p) else (count / _OUTLIERS) ** (1 / p)
    places = torch.randint(count, (_OUTLIERS,))
    places[-1] = count - 1
    return x.put(places, (x.take(places).double() * gain).to(x.dtype))
