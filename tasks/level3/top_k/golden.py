import torch


def top_k(
    x: torch.Tensor, k: int, dim: int, largest: bool = True
) -> tuple[torch.Tensor, torch.Tensor]:
    y, idx = torch.topk(x, k, dim, largest, sorted=True)
    return y, idx
