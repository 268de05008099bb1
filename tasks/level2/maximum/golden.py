import torch


def maximum(x1: torch.Tensor, x2: torch.Tensor) -> torch.Tensor:
    return torch.maximum(x1, x2)
