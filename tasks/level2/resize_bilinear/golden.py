import torch


def resize_bilinear(
    x: torch.Tensor,
    output_size: list[int] | None = None,
    align_corners: bool = False,
    scale_factor: list[float] | None = None,
) -> torch.Tensor:
    return torch.nn.functional.interpolate(x, output_size, scale_factor, "bilinear", align_corners)
