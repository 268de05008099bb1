from typing import Any

import torch


def roi_align(
    x: torch.Tensor,
    boxes: torch.Tensor,
    outputHeight: int,
    outputWidth: int,
    spatial_scale: float,
    sampling_ratio: int = -1,
    aligned: bool = False,
) -> torch.Tensor:
    wide = torch.promote_types(x.dtype, torch.float32)
    _, channels, height, width = x.shape
    x0, y0, x1, y1 = (boxes[:, 1:].to(wide) * spatial_scale - (0.5 if aligned else 0)).T
    rows, row_weights, row_used = _taps(y0, y1, outputHeight, height, sampling_ratio, aligned)
    columns, column_weights, column_used = _taps(
        x0, x1, outputWidth, width, sampling_ratio, aligned
    )
    rows = (rows + boxes[:, 0, None, None].long() * height) * width

    # A cell is a weighted sum of pixels. The axes are box, cell row, cell column and two of taps.
    used = row_used[:, :, None, :, None] & column_used[:, None, :, None]
    pixels = (rows[:, :, None, :, None] + columns[:, None, :, None])[used]
    weights = (row_weights[:, :, None, :, None] * column_weights[:, None, :, None])[used]
    sizes = used.sum((3, 4)).flatten()
    table = x.permute(0, 2, 3, 1).contiguous().to(wide).view(-1, channels)
    cells = torch.nn.functional.embedding_bag(
        pixels, table, sizes.cumsum(0) - sizes, mode="sum", per_sample_weights=weights
    )
    y = cells.view(-1, outputHeight, outputWidth, channels).to(x.dtype)
    return y.permute(0, 3, 1, 2).contiguous()


def _taps(
    start: torch.Tensor,
    end: torch.Tensor,
    cells: int,
    extent: int,
    sampling_ratio: int,
    aligned: bool,
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Along one axis, by box, cell and tap: the pixel, its weight, and whether the tap counts."""
    length = end - start if aligned else (end - start).clamp(min=1)
    size = (length / cells)[:, None, None]
    samples = torch.full_like(size, sampling_ratio) if sampling_ratio > 0 else size.ceil()
    most = sampling_ratio if sampling_ratio > 0 else max(int(samples.max()), 1)
    cell = torch.arange(cells, dtype=size.dtype, device=size.device)[:, None]
    sample = torch.arange(most, dtype=size.dtype, device=size.device)
    divisor = samples.clamp(min=1)
    position = start[:, None, None] + cell * size + (sample + 0.5) * size / divisor
    used = (sample < samples) & (position >= -1) & (position <= extent)
    position = position.clamp(0, extent - 1)
    below = position.long()
    fraction = position - below
    return (
        torch.cat([below, (below + 1).clamp(max=extent - 1)], -1),
        torch.cat([1 - fraction, fraction], -1) / divisor,
        torch.cat([used, used], -1),
    )


def get_input(
    x: torch.Tensor, boxes: torch.Tensor, spatial_scale: float, **_: Any
) -> list[torch.Tensor]:
    """Boxes that start in the first half of their image and span 10% to 50% of it."""
    count = len(boxes)
    limits = torch.tensor([x.shape[3] - 1, x.shape[2] - 1]) / spatial_scale
    start = torch.rand(count, 2) / 2
    end = start + torch.empty(count, 2).uniform_(0.1, 0.5)
    images = torch.randint(len(x), (count, 1))
    return [x, torch.cat([images, start * limits, end * limits], 1).to(boxes.dtype)]
