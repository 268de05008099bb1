import math

import torch


def apply_rotary_pos_emb(
    query: torch.Tensor,
    key: torch.Tensor,
    cos: torch.Tensor,
    sin: torch.Tensor,
    layout: int = 0,
    rotaryMode: str = "half",
) -> tuple[torch.Tensor, torch.Tensor]:
    wide = torch.promote_types(query.dtype, torch.float32)
    heads = -2 if layout == 0 else -3
    cos, sin = cos.to(wide).unsqueeze(heads), sin.to(wide).unsqueeze(heads)

    def pairs(x: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return (x[..., 0::2], x[..., 1::2]) if rotaryMode == "interleaved" else x.chunk(2, -1)

    def rotate(x: torch.Tensor) -> torch.Tensor:
        y = torch.empty_like(x, dtype=wide)
        (a, b), (first, second) = pairs(x.to(wide)), pairs(y)
        torch.mul(a, cos, out=first).addcmul_(b, sin, value=-1)
        torch.mul(b, cos, out=second).addcmul_(a, sin)
        return y.to(x.dtype)

    return rotate(query), rotate(key)


def get_input(
    query: torch.Tensor, key: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor, **kwargs: object
) -> list[torch.Tensor]:
    """Makes the tables a true rotation, unless the case asks for special values in them."""
    if all(-math.inf < table.min() < table.max() < math.inf for table in (cos, sin)):
        angle = torch.empty(cos.shape).uniform_(-math.pi, math.pi)
        cos, sin = angle.cos().to(cos.dtype), angle.sin().to(sin.dtype)
    return [query, key, cos, sin]
