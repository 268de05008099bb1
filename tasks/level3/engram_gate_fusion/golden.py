import math

import torch


def engram_gate_fusion(
    keys: torch.Tensor,
    hidden_states: torch.Tensor,
    value: torch.Tensor,
    norm1_weight: torch.Tensor,
    norm2_weight: torch.Tensor,
    conv_norm_weight: torch.Tensor,
    conv_weight: torch.Tensor,
    conv_state: torch.Tensor | None = None,
    hc_mult: int = 4,
    hidden_size: int = 1024,
    kernel_size: int = 4,
    dilation: int = 3,
    norm_eps: float = 1e-5,
) -> tuple[torch.Tensor, torch.Tensor]:
    wide = torch.promote_types(keys.dtype, torch.float32)
    batch, length = keys.shape[:2]
    channels, past = hc_mult * hidden_size, (kernel_size - 1) * dilation

    gate = _gate(keys.to(wide), hidden_states.to(wide), norm1_weight * norm2_weight, norm_eps)
    gated = gate * value.to(wide)[:, :, None]
    normed = (gated * _inverse_rms(gated, norm_eps)).mul_(conv_norm_weight)

    # Time stays ahead of the channels, so that each tap is one pass over contiguous rows.
    history = gated.new_zeros(batch, past, channels) if conv_state is None else conv_state.mT
    extended = torch.cat([history.to(wide), normed.view(batch, length, channels)], 1)
    taps = conv_weight.view(channels, kernel_size).T.contiguous()
    mixed = extended[:, :length] * taps[0]
    for k in range(1, kernel_size):
        mixed.addcmul_(extended.narrow(1, k * dilation, length), taps[k])

    output = gated.add_(torch.nn.functional.silu(mixed, inplace=True).view_as(gated))
    state = extended[:, length:].mT.clone(memory_format=torch.contiguous_format)
    return output.to(keys.dtype), state.to(keys.dtype)


def _inverse_rms(x: torch.Tensor, eps: float) -> torch.Tensor:
    norm = torch.linalg.vector_norm(x, dim=-1, keepdim=True)
    return torch.rsqrt(norm.square() / x.shape[-1] + eps)


def _gate(
    keys: torch.Tensor, queries: torch.Tensor, weight: torch.Tensor, eps: float
) -> torch.Tensor:
    dot = (keys * queries).mul_(weight).sum(-1, keepdim=True)
    score = dot * _inverse_rms(keys, eps) * _inverse_rms(queries, eps) / math.sqrt(keys.shape[-1])
    sign = score.sign()
    return torch.sigmoid(sign * (sign * score).clamp(min=1e-6).sqrt())
