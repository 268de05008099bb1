from typing import Any

import torch

_DROPPING_MODES = (1, 3)


def moe_finalize_routing(
    expanded_permuted_rows: torch.Tensor,
    expanded_src_to_dst_row: torch.Tensor,
    skip1: torch.Tensor | None = None,
    skip2: torch.Tensor | None = None,
    bias: torch.Tensor | None = None,
    scales: torch.Tensor | None = None,
    expert_for_source_row: torch.Tensor | None = None,
    drop_pad_mode: int = 0,
) -> torch.Tensor:
    rows = expanded_permuted_rows.flatten(0, -2)
    wide = torch.promote_types(rows.dtype, torch.float32)
    slots = 1 if scales is None else scales.shape[1]
    if drop_pad_mode < 2:
        sources = expanded_src_to_dst_row.view(slots, -1)
    else:
        sources = expanded_src_to_dst_row.view(-1, slots).T
    if bias is not None:
        if expert_for_source_row is None:
            raise ValueError("bias needs expert_for_source_row")
        # An unknown expert reads a row of zeros after the last one.
        unknown = (expert_for_source_row < 0) | (expert_for_source_row >= len(bias))
        experts = expert_for_source_row.masked_fill(unknown, len(bias))
        bias = torch.nn.functional.pad(bias.to(wide), (0, 0, 0, 1))

    out = rows.new_zeros(sources.shape[1], rows.shape[1], dtype=wide)
    for skip in (skip1, skip2):
        if skip is not None:
            out.add_(skip)
    for slot, source in enumerate(sources):
        term = rows[source].to(wide)
        if bias is not None:
            term.add_(bias[experts[:, slot]])
        if scales is not None:
            term.mul_(scales[:, slot, None].to(wide))
        if drop_pad_mode in _DROPPING_MODES:
            term.masked_fill_(source[:, None] < 0, 0)
        out.add_(term)
    return out.to(rows.dtype)


def get_input(
    expanded_permuted_rows: torch.Tensor,
    expanded_src_to_dst_row: torch.Tensor,
    skip1: torch.Tensor | None = None,
    skip2: torch.Tensor | None = None,
    bias: torch.Tensor | None = None,
    scales: torch.Tensor | None = None,
    expert_for_source_row: torch.Tensor | None = None,
    drop_pad_mode: int = 0,
    **_: Any,
) -> list[torch.Tensor | None]:
    """Maps the entries to distinct rows, and drops some where the mode allows it."""
    rows, entries = expanded_permuted_rows.shape[:-1].numel(), len(expanded_src_to_dst_row)
    choices = max(rows, entries) + entries // 8 if drop_pad_mode in _DROPPING_MODES else rows
    sources = torch.randperm(choices, dtype=expanded_src_to_dst_row.dtype)[:entries]
    sources = sources.masked_fill(sources >= rows, -1)
    return [expanded_permuted_rows, sources, skip1, skip2, bias, scales, expert_for_source_row]
