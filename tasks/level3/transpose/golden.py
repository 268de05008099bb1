import torch


def transpose(x: torch.Tensor, perm: list[int]) -> torch.Tensor:
    # contiguous() would return a view of x when the permutation moves no data.
    return x.permute(perm).clone(memory_format=torch.contiguous_format)
