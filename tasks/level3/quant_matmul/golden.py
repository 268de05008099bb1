import torch

# A sum of this many int8 products is at most 2^24, and so exact in float32.
_TILE = 1024
_OUTPUT_DTYPES = {None: torch.float16, "float16": torch.float16, "bfloat16": torch.bfloat16}


def quant_matmul(
    x1: torch.Tensor,
    x2: torch.Tensor,
    scale: torch.Tensor,
    offset: torch.Tensor | None = None,
    pertoken_scale: torch.Tensor | None = None,
    bias: torch.Tensor | None = None,
    output_dtype: str | None = None,
) -> torch.Tensor:
    if output_dtype not in _OUTPUT_DTYPES:
        raise ValueError(f"output_dtype must be float16 or bfloat16, got {output_dtype!r}")
    out = _exact_product(x1, x2)
    if bias is not None and not bias.is_floating_point():
        out += bias
    out *= scale.double()
    if offset is not None:
        out += offset.double()
    if pertoken_scale is not None:
        out *= pertoken_scale.double().unsqueeze(-1)
    if bias is not None and bias.is_floating_point():
        out += bias.double()
    return out.to(_OUTPUT_DTYPES[output_dtype])


def _exact_product(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """The product of int8 matrices, as float64.

    Tiles are multiplied in float32, which is fast on every CPU, unlike PyTorch's integer products.
    """
    factors = [part.float() for part in left.split(_TILE, -1)]
    blocks = []
    for columns in right.split(_TILE, -1):
        tiles = zip(factors, columns.split(_TILE, -2), strict=True)
        products = torch.stack([factor @ tile.float() for factor, tile in tiles])
        blocks.append(products.sum(0, dtype=torch.float64))
    return torch.cat(blocks, -1)
