from typing import Any

import torch


def moe_re_routing(
    tokens: torch.Tensor,
    expert_token_num_per_rank: torch.Tensor,
    per_token_scales: torch.Tensor | None = None,
    expert_token_num_type: int = 1,
    idx_type: int = 0,
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]:
    if (expert_token_num_type, idx_type) != (1, 0):
        raise ValueError("only expert_token_num_type 1 and idx_type 0 are valid")
    counts, total = expert_token_num_per_rank.long(), len(tokens)
    # Both list the blocks in the order of the output.
    ends = counts.T.flatten().cumsum(0)
    source_ends = counts.flatten().cumsum(0).view_as(counts).T.flatten()
    blocks = ends.new_zeros(total + 1).index_add_(0, ends, torch.ones_like(ends))[:-1].cumsum(0)
    sources = torch.arange(total, device=tokens.device) + (source_ends - ends)[blocks]
    if per_token_scales is None:
        scales = tokens.new_zeros(total, dtype=torch.float32)
    else:
        scales = per_token_scales[sources]
    return tokens[sources], scales, sources.int(), counts.sum(0)


def get_input(
    tokens: torch.Tensor,
    expert_token_num_per_rank: torch.Tensor,
    per_token_scales: torch.Tensor | None = None,
    **_: Any,
) -> list[torch.Tensor | None]:
    """Shares the tokens evenly among the blocks, and gives the remainder to the last."""
    share, remainder = divmod(len(tokens), expert_token_num_per_rank.numel())
    counts = torch.full_like(expert_token_num_per_rank, share)
    counts[-1, -1] += remainder
    return [tokens, counts, per_token_scales]
