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


def validate_outputs(
    outputs: list[torch.Tensor], x: torch.Tensor, finished: torch.Tensor | None, k: int
) -> tuple[torch.Tensor, torch.Tensor]:
    """Which entries of expert_idx and row_idx are right, however ties are broken."""
    _, experts, row_idx = outputs
    inside = experts.long().clamp(0, x.shape[-1] - 1)
    probabilities = x.softmax(-1, dtype=torch.float32)
    # A kernel may rank rounded probabilities, so those a few roundings apart tie too.
    limits = torch.finfo(x.dtype)
    has_its_rank = torch.isclose(
        probabilities.gather(-1, inside),
        _largest(probabilities, guess=inside),
        rtol=4 * max(limits.eps, 2**-13),
        atol=max(limits.tiny * limits.eps, torch.finfo(torch.float32).tiny),
    )
    uses = x.new_zeros(x.shape, dtype=torch.int32).scatter_(-1, inside, 1, reduce="add")
    right = (experts == inside) & has_its_rank & (uses.gather(-1, inside) == 1)
    if finished is not None:
        right = torch.where(finished[..., None], experts == x.shape[-1], right)
    return right, row_idx == _row_idx(x, k)


def _largest(values: torch.Tensor, guess: torch.Tensor) -> torch.Tensor:
    """The values of topk. It is slow, so it runs only on rows where the guess may be wrong."""
    largest = values.gather(-1, guess)
    runner_up = values.scatter(-1, guess, -1).amax(-1, keepdim=True)
    unsure = ~(largest.diff(append=runner_up) < 0).all(-1)
    largest[unsure] = values[unsure].topk(guess.shape[-1]).values
    return largest
