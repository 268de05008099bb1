import tilelang
import torch

# The elements that a vector core holds at a time, in its 192 KiB unified buffer.
TILE = 4096
# Each block of a kernel runs on two vector cores.
BLOCK = 2 * TILE

# The compiler orders the copies and the arithmetic.
PASSES = {tilelang.PassConfigKey.TL_ASCEND_AUTO_SYNC: True}


def launch_flat(make_kernel, x: torch.Tensor, *others: torch.Tensor) -> torch.Tensor:
    """Runs the kernel for the size and dtype of x, which is compiled once, on flat views."""
    if x.numel() == 0:
        return torch.empty_like(x)
    kernel = make_kernel(x.numel(), str(x.dtype).removeprefix("torch."))
    return kernel(*(tensor.view(-1) for tensor in (x, *others))).view(x.shape)
