import torch


def grid_sampler_3d(
    x: torch.Tensor,
    grid: torch.Tensor,
    interpolation_mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool = False,
) -> torch.Tensor:
    return torch.nn.functional.grid_sample(x, grid, interpolation_mode, padding_mode, align_corners)
