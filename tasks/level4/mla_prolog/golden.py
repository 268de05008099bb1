import math
from typing import Any

import torch

# Weights are widened this many columns at a time, so that they stay in cache.
_COLUMNS = 512


def mla_prolog(
    token_x: torch.Tensor,
    w_dq: torch.Tensor,
    w_uq_qr: torch.Tensor,
    w_uk: torch.Tensor,
    w_dkv_kr: torch.Tensor,
    rmsnorm_gamma_cq: torch.Tensor,
    rmsnorm_gamma_ckv: torch.Tensor,
    rope_sin: torch.Tensor,
    rope_cos: torch.Tensor,
    n_heads: int,
    rmsnorm_epsilon_cq: float = 1e-5,
    rmsnorm_epsilon_ckv: float = 1e-5,
) -> tuple[torch.Tensor, ...]:
    wide = torch.promote_types(token_x.dtype, torch.float32)
    x, sin, cos = (each.flatten(0, 1).to(wide) for each in (token_x, rope_sin, rope_cos))
    _, head_size, latent_size = w_uk.shape

    c_q = _rms(_project(x, w_dq), rmsnorm_gamma_cq, rmsnorm_epsilon_cq)
    q = _project(c_q, w_uq_qr).unflatten(1, (n_heads, -1))
    query = (q[..., :head_size].transpose(0, 1) @ w_uk.to(wide)).transpose(0, 1)
    query_rope = _rope(q[..., head_size:], sin[:, None], cos[:, None])

    k = _project(x, w_dkv_kr)
    c_kv = _rms(k[:, :latent_size], rmsnorm_gamma_ckv, rmsnorm_epsilon_ckv)
    k_rope = _rope(k[:, latent_size:], sin, cos)
    return tuple(
        each.to(token_x.dtype).contiguous().unflatten(0, token_x.shape[:2])
        for each in (query, query_rope, c_kv, k_rope)
    )


def _project(x: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    if weight.dtype == x.dtype:
        return x @ weight
    return torch.cat([x @ part.to(x.dtype) for part in weight.split(_COLUMNS, 1)], 1)


def _rms(x: torch.Tensor, gamma: torch.Tensor, epsilon: float) -> torch.Tensor:
    return x * (x.square().mean(-1, keepdim=True) + epsilon).rsqrt() * gamma


def _rope(u: torch.Tensor, sin: torch.Tensor, cos: torch.Tensor) -> torch.Tensor:
    first, second = u.chunk(2, -1)
    return u * cos + torch.cat([-second, first], -1) * sin


def get_input(
    token_x: torch.Tensor,
    w_dq: torch.Tensor,
    w_uq_qr: torch.Tensor,
    w_uk: torch.Tensor,
    w_dkv_kr: torch.Tensor,
    rmsnorm_gamma_cq: torch.Tensor,
    rmsnorm_gamma_ckv: torch.Tensor,
    rope_sin: torch.Tensor,
    rope_cos: torch.Tensor,
    **_: Any,
) -> list[torch.Tensor]:
    """Makes both tables from one angle per pair, unless one is constant or not finite."""
    tables = [rope_sin, rope_cos]
    if all(table.isfinite().all() and table.amin() < table.amax() for table in tables):
        batch, steps, width = rope_sin.shape
        angles = torch.empty(batch, steps, width // 2).uniform_(-math.pi, math.pi).repeat(1, 1, 2)
        tables = [angles.sin().to(rope_sin.dtype), angles.cos().to(rope_cos.dtype)]
    return [token_x, w_dq, w_uq_qr, w_uk, w_dkv_kr, rmsnorm_gamma_cq, rmsnorm_gamma_ckv, *tables]
