import torch


def rms_norm(x: torch.Tensor, gamma: torch.Tensor, epsilon: float = 1e-6) -> torch.Tensor:
    return torch.nn.functional.rms_norm(x, gamma.shape, gamma, epsilon)
