import torch


def swi_glu(input: torch.Tensor, dim: int = -1) -> torch.Tensor:
    wide = input.to(torch.promote_types(input.dtype, torch.float32))
    gate, value = wide.chunk(2, dim)
    return torch.nn.functional.silu(gate).mul_(value).to(input.dtype)
