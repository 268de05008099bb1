import torch


def arg_max(input: torch.Tensor, dim: int, keepdim: bool = False) -> torch.Tensor:
    # The same positions as argmax, from a faster kernel.
    return torch.max(input, dim, keepdim).indices
