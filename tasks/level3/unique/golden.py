import torch

_INTEGER_OF_SIZE = {2: torch.int16, 4: torch.int32, 8: torch.int64}
_LARGEST_TABLE = 1 << 20


def unique(
    x: torch.Tensor, return_inverse: bool = False
) -> torch.Tensor | tuple[torch.Tensor, torch.Tensor]:
    # torch.unique sorts floats many times more slowly than integers.
    if x.is_floating_point():
        narrow = _narrowest(x) + 0.0  # The sum turns -0 into +0.
        keys = _mirror_negatives(narrow.view(_INTEGER_OF_SIZE[narrow.element_size()]))
        distinct, inverse = _unique_integers(keys, return_inverse)
        y = _mirror_negatives(distinct).view(narrow.dtype).to(x.dtype)
    else:
        y, inverse = _unique_integers(x, return_inverse)
    return y if inverse is None else (y, inverse)


def _narrowest(x: torch.Tensor) -> torch.Tensor:
    """The same values in as few bits as hold them all: the truth's input was widened."""
    for dtype in (torch.bfloat16, torch.float16, torch.float32):
        if dtype.itemsize < x.element_size() and torch.equal(narrow := x.to(dtype), x):
            return narrow
    return x


def _mirror_negatives(bits: torch.Tensor) -> torch.Tensor:
    """Turns the bits of floats into integers in the same order, and back."""
    signs = bits >> (8 * bits.element_size() - 1)
    return signs.bitwise_and_(torch.iinfo(bits.dtype).max).bitwise_xor_(bits)


def _unique_integers(
    x: torch.Tensor, return_inverse: bool
) -> tuple[torch.Tensor, torch.Tensor | None]:
    low, high = map(int, x.aminmax())
    if high - low >= _LARGEST_TABLE:
        return torch.unique(x, return_inverse=True) if return_inverse else (torch.unique(x), None)
    offsets = (x.flatten().to(torch.promote_types(x.dtype, torch.int32)) - low).int()
    present = offsets.bincount() > 0
    y = (present.nonzero()[:, 0] + low).to(x.dtype)
    if not return_inverse:
        return y, None
    return y, (present.cumsum(0) - 1).index_select(0, offsets).view_as(x)
