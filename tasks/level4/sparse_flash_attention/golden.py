import itertools
import math
from typing import Any

import torch

# Keys are gathered for as many queries at a time as make about this many elements.
_BLOCK = 1 << 20


def sparse_flash_attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    sparseIndices: torch.Tensor,
    scaleValue: float,
    inputLayout: str = "BSND",
    is_causal: bool = False,
) -> torch.Tensor:
    axis = _position_axis(inputLayout)
    y = query.new_empty(*query.shape[:-1], value.shape[-1])
    q, k, v, lists, out = (
        each.transpose(axis, 2) for each in (query, key, value, sparseIndices, y)
    )
    (batch, key_heads, keys, features), queries = k.shape, q.shape[2]
    if is_causal and queries > keys:
        raise ValueError(f"is_causal needs S <= Skv, got {queries} and {keys}")
    q, out = (each.unflatten(1, (key_heads, -1)).transpose(2, 3) for each in (q, out))

    # A position that is listed twice counts once.
    lists = lists.sort().values
    hidden = lists == torch.nn.functional.pad(lists[..., :-1], (1, 0), value=-1)
    if is_causal:
        hidden |= lists > torch.arange(keys - queries, keys, device=y.device)[:, None]

    step = max(_BLOCK // (lists.shape[-1] * features), 1)
    for b, h, start in itertools.product(range(batch), range(key_heads), range(0, queries, step)):
        rows = b, h, slice(start, start + step)
        out[rows] = _attend(q[rows], k[b, h], v[b, h], lists[rows], hidden[rows], scaleValue)
    return y


def _attend(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    lists: torch.Tensor,
    hidden: torch.Tensor,
    scale: float,
) -> torch.Tensor:
    """For one key head: query is [S, heads, Dk], key [Skv, Dk], lists and hidden [S, topK]."""
    wide = torch.promote_types(query.dtype, torch.float32)
    k, v = (torch.nn.functional.embedding(lists, table).to(wide) for table in (key, value))
    # Products are summed in float32, but scores and weights are held in the inputs' dtype.
    scores = (query.to(wide) @ k.mT).to(query.dtype).mul_(scale)
    weights = scores.masked_fill_(hidden[:, None], -math.inf).softmax(-1)
    return (weights.to(wide) @ v).masked_fill_(hidden.all(-1)[:, None, None], 0)


def _position_axis(layout: str) -> int:
    if layout not in ("BSND", "BNSD"):
        raise ValueError(f"inputLayout must be BSND or BNSD, got {layout!r}")
    return layout.index("S")


def get_input(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    sparseIndices: torch.Tensor,
    inputLayout: str = "BSND",
    **_: Any,
) -> list[torch.Tensor]:
    """Lists distinct positions in random order, and makes the values repeat the keys."""
    ranks = torch.rand(*sparseIndices.shape[:-1], key.shape[_position_axis(inputLayout)])
    lists = ranks.topk(sparseIndices.shape[-1]).indices.to(sparseIndices.dtype)
    repeated = key[..., : value.shape[-1]].clone(memory_format=torch.contiguous_format)
    return [query, key, repeated, lists]
