import torch


def sqrt(x: torch.Tensor) -> torch.Tensor:
    return torch.sqrt(x)
