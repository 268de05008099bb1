import torch


def cummin(input: torch.Tensor, dim: int) -> tuple[torch.Tensor, torch.Tensor]:
    values, indices = torch.cummin(input, dim)
    return values, indices
