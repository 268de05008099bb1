import torch


def moe_gating_top_k_softmax(
    x: torch.Tensor, finished: torch.Tensor | None = None, k: int = 1
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    y, experts = x.softmax(-1).topk(k)
    if finished is not None:
        experts.masked_fill_(finished[..., None], x.shape[-1])
    return y, experts.int(), _row_idx(x, k)


def _row_idx(x: torch.Tensor, k: int) -> torch.Tensor:
    rows = x.shape[:-1]
    by_slot = torch.arange(k * rows.numel(), dtype=torch.int32, device=x.device).view(k, *rows)
    return by_slot.movedim(0, -1).contiguous()
