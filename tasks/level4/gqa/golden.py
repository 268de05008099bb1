import itertools
import math

import torch

# A block has about this many query rows per key head, and this many scores in all.
_ROWS = 256
_SCORES = 1 << 19


def gqa(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    scaleValue: float = -1.0,
    is_causal: bool = False,
) -> torch.Tensor:
    scale = scaleValue if scaleValue > 0 else query.shape[-1] ** -0.5
    y = query.new_empty(query.shape)
    _attend(query, key, value, scale, is_causal, y)
    return y


def _attend(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    scale: float,
    is_causal: bool,
    y: torch.Tensor,
) -> None:
    """Fills y block by block. All four tensors are [B, positions, heads, features]."""
    (batch, queries, query_heads, _), (_, keys, key_heads, _) = query.shape, key.shape
    if is_causal and queries > keys:
        raise ValueError(f"is_causal needs S <= Skv, got {queries} and {keys}")
    wide = torch.promote_types(y.dtype, torch.float32)
    group = query_heads // key_heads
    query, y = (each.unflatten(2, (key_heads, group)).transpose(1, 2) for each in (query, y))
    step = min(max(_ROWS // group, 1), queries)
    head_step = max(_SCORES // (keys * max(step * group, key.shape[-1])), 1)
    for b, head in itertools.product(range(batch), range(0, key_heads, head_step)):
        heads = slice(head, head + head_step)
        k, v = (each[b, :, heads].transpose(0, 1).to(wide) for each in (key, value))
        for start in range(0, queries, step):
            end = min(start + step, queries)
            seen = end + keys - queries if is_causal else keys
            q = query[b, heads, start:end].to(wide).flatten(1, 2)
            # Products are summed in float32, but scores and weights are held in the inputs' dtype.
            scores = (q @ k[:, :seen].mT).to(y.dtype).mul_(scale)
            if is_causal:
                positions = torch.arange(seen, device=y.device)
                hidden = positions > positions[start - end :, None, None]
                scores.unflatten(1, (-1, group)).masked_fill_(hidden, -math.inf)
            weights = scores.softmax(-1).to(wide)
            y[b, heads, start:end] = (weights @ v[:, :seen]).unflatten(1, (-1, group))
