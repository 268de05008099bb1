from typing import List  # noqa: UP035

import torch

# CANN Bench recognises a tensor list by the spelling `List[`.
Tensors = List[torch.Tensor]  # noqa: UP006


def gru(
    x: torch.Tensor,
    weight_ih: Tensors,
    weight_hh: Tensors,
    inputSize: int,
    hiddenSize: int,
    numLayers: int = 1,
    bias: bool = True,
    batchFirst: bool = False,
    dropout: float = 0.0,
    bidirectional: bool = False,
    bias_ih: Tensors | None = None,
    bias_hh: Tensors | None = None,
    h0: torch.Tensor | None = None,
) -> tuple[torch.Tensor, torch.Tensor]:
    wide = torch.promote_types(x.dtype, torch.float32)
    directions = 2 if bidirectional else 1
    if len(weight_ih) != numLayers * directions:
        raise ValueError(f"expected {numLayers * directions} weights, got {len(weight_ih)}")
    y = x.transpose(0, 1) if batchFirst else x
    states = []
    for layer in range(numLayers):
        outputs = []
        for direction in range(directions):
            run = layer * directions + direction
            b, c = (each[run].to(wide) if bias and each else None for each in (bias_ih, bias_hh))
            drive = _linear(y, weight_ih[run].to(wide), b).unbind()
            u = weight_hh[run].to(wide)
            h = x.new_zeros(y.shape[1], hiddenSize) if h0 is None else h0[run]
            steps = []
            for from_x in reversed(drive) if direction else drive:
                h = _step(from_x, _linear(h, u, c), h)
                steps.append(h)
            outputs.append(torch.stack(steps[::-1] if direction else steps))
            states.append(h)
        y = torch.cat(outputs, -1)
    return (y.transpose(0, 1).contiguous() if batchFirst else y), torch.stack(states)


def _linear(x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None) -> torch.Tensor:
    """Rounds where torch.gru does, without its slow 16-bit products."""
    return torch.nn.functional.linear(x.to(weight.dtype), weight, bias).to(x.dtype)


def _step(from_x: torch.Tensor, from_h: torch.Tensor, h: torch.Tensor) -> torch.Tensor:
    split = 2 * h.shape[1]
    r, z = (from_x[:, :split] + from_h[:, :split]).sigmoid_().chunk(2, 1)
    n = (r * from_h[:, split:]).add_(from_x[:, split:]).tanh_()
    return (h - n).mul_(z).add_(n)
