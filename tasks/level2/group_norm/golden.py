import torch


def group_norm(
    x: torch.Tensor, gamma: torch.Tensor, beta: torch.Tensor, num_groups: int, epsilon: float = 1e-5
) -> torch.Tensor:
    return torch.nn.functional.group_norm(x, num_groups, gamma, beta, epsilon)


def get_input(
    x: torch.Tensor, gamma: torch.Tensor, beta: torch.Tensor, **kwargs: object
) -> list[torch.Tensor]:
    """Shrinks each channel of each sample by its own factor, so that no two groups are alike."""
    factor = torch.empty(*x.shape[:2], *[1] * (x.dim() - 2)).uniform_(0.125, 1)
    return [x * factor.to(x.dtype), gamma, beta]
