import torch

_BLOCK = 1 << 17


def mish(x: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.mish(x)


def mish_oracle(x: torch.Tensor) -> torch.Tensor:
    """One exponential instead of three functions: tanh(ln(1 + e)) = n / (n + 2), n = e(e + 2)."""
    y = torch.empty_like(x)
    for source, target in zip(x.view(-1).split(_BLOCK), y.view(-1).split(_BLOCK), strict=True):
        # The gate is 1 in float64 well before 40, and n would overflow later on.
        n = source.clamp(max=40).exp_()
        n.mul_(n + 2)
        torch.mul(source, n.div_(n + 2), out=target)
    return y
