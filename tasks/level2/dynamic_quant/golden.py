import torch


def dynamic_quant(x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    wide = torch.promote_types(x.dtype, torch.float32)
    scale = torch.maximum(x.amax(-1), -x.amin(-1)).to(wide).clamp_(min=1e-12).div_(127)
    # No quotient exceeds 127 by more than a rounding error, so none needs clamping.
    quotient = x.to(wide) / scale.unsqueeze(-1)
    return quotient.round_().nan_to_num_(nan=0).to(torch.int8), scale


def get_input(x: torch.Tensor, **kwargs: object) -> list[torch.Tensor]:
    """Shrinks each row by its own factor, but for one element: uniform rows would share a scale."""
    rows = (*x.shape[:-1], 1)
    outlier = torch.randint(x.shape[-1], rows)
    shrunk = x * torch.empty(rows).uniform_(0.125, 0.5).to(x.dtype)
    return [shrunk.scatter_(-1, outlier, x.gather(-1, outlier))]
