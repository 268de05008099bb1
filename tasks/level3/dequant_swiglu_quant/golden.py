import torch


def dequant_swiglu_quant(
    x: torch.Tensor,
    weight_scale: torch.Tensor | None = None,
    activation_scale: torch.Tensor | None = None,
    quant_scale: torch.Tensor | None = None,
    activate_left: bool = False,
) -> tuple[torch.Tensor, torch.Tensor]:
    values = _widen(_dequantize(x, weight_scale, activation_scale))
    return _quantize(_swiglu(values, activate_left), quant_scale)


def dequant_swiglu_quant_bench(
    x: torch.Tensor,
    weight_scale: torch.Tensor | None = None,
    activation_scale: torch.Tensor | None = None,
    quant_scale: torch.Tensor | None = None,
    activate_left: bool = False,
) -> tuple[torch.Tensor, torch.Tensor]:
    """Sets the allowance for `scale` by taking the SwiGLU in the dtype of a float `x`.

    It cannot be the golden: in bfloat16 a few values of its `y` are off by two.
    """
    values = _dequantize(x, weight_scale, activation_scale)
    return _quantize(_widen(_swiglu(values, activate_left)), quant_scale)


def _widen(x: torch.Tensor) -> torch.Tensor:
    return x.to(torch.promote_types(x.dtype, torch.float32))


def _dequantize(
    x: torch.Tensor, weight_scale: torch.Tensor | None, activation_scale: torch.Tensor | None
) -> torch.Tensor:
    if x.is_floating_point():
        if weight_scale is not None or activation_scale is not None:
            raise ValueError("a float x takes neither weight_scale nor activation_scale")
        return x
    if weight_scale is None or activation_scale is None:
        raise ValueError("an int32 x needs both weight_scale and activation_scale")
    return x.to(weight_scale.dtype).mul_(weight_scale).mul_(activation_scale[:, None])


def _swiglu(x: torch.Tensor, activate_left: bool) -> torch.Tensor:
    left, right = x.chunk(2, -1)
    gate, linear = (left, right) if activate_left else (right, left)
    return torch.nn.functional.silu(gate).mul_(linear)


def _quantize(
    scratch: torch.Tensor, quant_scale: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor]:
    if quant_scale is not None:
        scratch.mul_(quant_scale)
    scale = (torch.maximum(scratch.amax(-1), -scratch.amin(-1)) / 127).clamp(min=1e-12)
    # No quotient exceeds 127 in magnitude, and under a scale that is not finite each is 0 or NaN.
    y = scratch.div_(scale[:, None]).round_().to(torch.int8)
    return y.mul_((scale < torch.inf).to(torch.int8)[:, None]), scale
