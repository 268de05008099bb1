import torch


def add(x1: torch.Tensor, x2: torch.Tensor) -> torch.Tensor:
    return x1 + x2
