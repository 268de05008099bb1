import torch


def add_rms_norm_dynamic_quant(
    x1: torch.Tensor, x2: torch.Tensor, gamma: torch.Tensor, epsilon: float = 1e-6
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    total = x1.to(torch.promote_types(x1.dtype, torch.float32)) + x2
    mean_square = torch.linalg.vector_norm(total, dim=-1, keepdim=True).square() / total.shape[-1]
    normed = (total * torch.rsqrt(mean_square + epsilon)).mul_(gamma.to(total.dtype))
    peak = torch.maximum(normed.amax(-1), -normed.amin(-1))
    scale = peak.clamp(min=1e-12) / 127
    # No quotient exceeds 127 in magnitude, and under a scale that is not finite each is 0 or NaN.
    y = normed.div_(scale[..., None]).round_().to(torch.int8)
    y.mul_((scale < torch.inf).to(torch.int8)[..., None])
    return y, total.to(x1.dtype), scale
