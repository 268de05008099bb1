import torch


def apply_adam_w(
    var: torch.Tensor,
    grad: torch.Tensor,
    m: torch.Tensor,
    v: torch.Tensor,
    lr: float,
    beta1: float,
    beta2: float,
    weight_decay: float,
    epsilon: float = 1e-8,
    step: int = 1,
    maximize: bool = False,
) -> torch.Tensor:
    dtype = var.dtype
    wide = torch.promote_types(dtype, torch.float32)
    var, grad = var.to(wide), grad.to(wide)
    first = (m.to(wide) * beta1).add_(grad, alpha=1 - beta1).div_(1 - beta1**step)
    second = (v.to(wide) * beta2).addcmul_(grad, grad, value=1 - beta2).div_(1 - beta2**step)
    update = first.div_(second.sqrt_().add_(epsilon))
    if weight_decay != 0:
        update.add_(var, alpha=weight_decay)
    return update.mul_(lr if maximize else -lr).add_(var).to(dtype)
