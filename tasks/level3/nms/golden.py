from typing import Any

import torch

# Boxes compared with all the others at once: few enough for the overlaps to stay in cache.
_BLOCK = 64
# Relative, and several times the worst rounding error of an IoU in float32.
_MARGIN = 4e-6


def nms(boxes: torch.Tensor, scores: torch.Tensor, iou_threshold: float) -> torch.Tensor:
    waiting = scores.argsort(descending=True, stable=True)
    kept = [waiting[:0]]
    while len(waiting):
        rivals = boxes[waiting]
        suppresses = ~(_iou(rivals[:_BLOCK], rivals) <= iou_threshold)
        leaders = _leaders(suppresses[:, :_BLOCK])
        kept.append(waiting[leaders])
        waiting = waiting[_BLOCK:][~suppresses[leaders, _BLOCK:].any(0)]
    return torch.cat(kept)


def _leaders(suppresses: torch.Tensor) -> list[int]:
    """The boxes of a block that no earlier leader suppresses."""
    leaders: list[int] = []
    for box, suppressed_by in enumerate(suppresses.T.tolist()):
        if not any(suppressed_by[leader] for leader in leaders):
            leaders.append(box)
    return leaders


def _iou(some: torch.Tensor, others: torch.Tensor) -> torch.Tensor:
    ax1, ay1, ax2, ay2 = some.T[..., None]
    bx1, by1, bx2, by2 = others.T.contiguous()
    width = torch.minimum(ax2, bx2).sub_(torch.maximum(ax1, bx1)).clamp_(min=0)
    height = torch.minimum(ay2, by2).sub_(torch.maximum(ay1, by1)).clamp_(min=0)
    shared = width.mul_(height)
    areas = (ax2 - ax1) * (ay2 - ay1) + (bx2 - bx1) * (by2 - by1)
    return shared.div_(areas.sub_(shared).add_(1e-6))


def get_input(
    boxes: torch.Tensor, scores: torch.Tensor, iou_threshold: float, **_: Any
) -> list[torch.Tensor]:
    """Orders the corners, makes the scores distinct, and leaves no pair for rounding to decide."""
    boxes = torch.cat(boxes.view(-1, 2, 2).aminmax(dim=1), 1)
    for start in range(0, len(boxes), _BLOCK):
        block = boxes[start : start + _BLOCK]
        distance = _iou(block, boxes[start:]).sub_(iou_threshold).abs_().nan_to_num_(1).amin(1)
        doubtful = distance < _MARGIN * iou_threshold
        # A box shrunk to a point overlaps nothing.
        block[doubtful, 2:] = block[doubtful, :2]
    low, high = map(float, scores.aminmax())
    ladder = torch.linspace(low, max(high, low + 1), len(scores), dtype=scores.dtype)
    return [boxes, ladder[torch.randperm(len(scores))]]
