import torch


def masked_scale(x: torch.Tensor, mask: torch.Tensor, scale: float = 1.0) -> torch.Tensor:
    return (x * mask).mul_(scale).to(x.dtype)
