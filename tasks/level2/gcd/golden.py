import torch


def gcd(x1: torch.Tensor, x2: torch.Tensor) -> torch.Tensor:
    # The magnitude of -32768 does not fit in int16.
    wide = torch.promote_types(x1.dtype, torch.int32)
    return torch.gcd(x1.to(wide), x2.to(wide)).to(x1.dtype)
