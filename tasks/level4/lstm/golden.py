from typing import List  # noqa: UP035

import torch

# CANN Bench recognises a tensor list by the spelling `List[`.
Tensors = List[torch.Tensor]  # noqa: UP006


def lstm(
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
    projSize: int = 0,
    bias_ih: Tensors | None = None,
    bias_hh: Tensors | None = None,
    weight_hr: Tensors | None = None,
    h0: torch.Tensor | None = None,
    c0: torch.Tensor | None = None,
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    wide = torch.promote_types(x.dtype, torch.float32)
    directions = 2 if bidirectional else 1
    runs = numLayers * directions
    if len(weight_ih) != runs:
        raise ValueError(f"expected {runs} weights, got {len(weight_ih)}")
    if bias and not (bias_ih and bias_hh):
        raise ValueError("bias needs bias_ih and bias_hh")
    if (projSize > 0) != bool(weight_hr):
        raise ValueError("weight_hr must be given exactly when projSize is positive")
    y = (x.transpose(0, 1) if batchFirst else x).to(wide)
    batch = y.shape[1]
    h0 = y.new_zeros(runs, batch, weight_hh[0].shape[1]) if h0 is None else h0.to(wide)
    c0 = y.new_zeros(runs, batch, hiddenSize) if c0 is None else c0.to(wide)
    states, cells = [], []
    for layer in range(numLayers):
        outputs = []
        for direction in range(directions):
            run = layer * directions + direction
            drive = y @ weight_ih[run].to(wide).T
            if bias and bias_ih and bias_hh:
                drive += bias_ih[run].to(wide) + bias_hh[run]
            projection = weight_hr[run].to(wide).T if weight_hr else None
            u, h, c = weight_hh[run].to(wide).T, h0[run], c0[run]
            steps = []
            for from_x in reversed(drive.unbind()) if direction else drive.unbind():
                h, c = _step(torch.addmm(from_x, h, u), c, projection)
                steps.append(h)
            outputs.append(torch.stack(steps[::-1] if direction else steps))
            states.append(h)
            cells.append(c)
        y = torch.cat(outputs, -1)
    y = (y.transpose(0, 1) if batchFirst else y).to(x.dtype).contiguous()
    return y, torch.stack(states).to(x.dtype), torch.stack(cells).to(x.dtype)


def _step(
    gates: torch.Tensor, c: torch.Tensor, projection: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor]:
    i, f, g, o = gates.chunk(4, 1)
    c = torch.addcmul(f.sigmoid() * c, i.sigmoid(), g.tanh())
    h = o.sigmoid() * c.tanh()
    return (h if projection is None else h @ projection), c
