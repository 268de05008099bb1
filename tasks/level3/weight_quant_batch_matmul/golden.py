import torch

# The weight is dequantised about this many elements at a time, so that they stay in cache.
_BLOCK = 1 << 19


def weight_quant_batch_matmul(
    x: torch.Tensor,
    weight: torch.Tensor,
    antiquantScale: torch.Tensor,
    antiquantOffset: torch.Tensor | None = None,
    bias: torch.Tensor | None = None,
) -> torch.Tensor:
    wide = torch.promote_types(x.dtype, torch.float32)
    rows = max(_BLOCK // weight.shape[1], 64)
    y = x.new_zeros(len(x), weight.shape[1], dtype=wide)
    for factor, quantised in zip(x.to(wide).split(rows, 1), weight.split(rows), strict=True):
        # The sum and the scaled weight are each rounded to the dtype of x.
        block = quantised.to(x.dtype)
        if antiquantOffset is not None:
            block += antiquantOffset
        y.addmm_(factor, block.mul_(antiquantScale).to(wide))
    if bias is not None:
        y += bias
    return y.to(x.dtype)
