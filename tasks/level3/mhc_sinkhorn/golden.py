import torch


def mhc_sinkhorn(comb: torch.Tensor, iter_step: int = 20, eps: float = 1e-6) -> torch.Tensor:
    if iter_step < 1:
        raise ValueError(f"iter_step must be at least 1, got {iter_step}")
    # The matrices are too small to vectorise over, so the batch goes last.
    y = comb.permute(1, 2, 0).contiguous().softmax(1).add_(eps)
    y.div_(y.sum(0, keepdim=True).add_(eps))
    for _ in range(iter_step - 1):
        y.div_(y.sum(1, keepdim=True).add_(eps))
        y.div_(y.sum(0, keepdim=True).add_(eps))
    return y.permute(2, 0, 1).contiguous()
