import torch

_REDUCTIONS = {"add": "sum", "multiply": "prod", "amin": "amin", "amax": "amax"}


def scatter(
    data: torch.Tensor,
    dim: int,
    indices: torch.Tensor,
    updates: torch.Tensor,
    reduce: str | None = None,
) -> torch.Tensor:
    if reduce in (None, "update"):
        return data.scatter(dim, indices.long(), updates)
    return data.scatter_reduce(dim, indices.long(), updates, _REDUCTIONS[reduce])


def get_input(
    data: torch.Tensor,
    indices: torch.Tensor,
    updates: torch.Tensor,
    dim: int,
    reduce: str | None = None,
    **kwargs: object,
) -> list[torch.Tensor]:
    """Makes the indices of each line distinct when overwriting, so that no writes race."""
    if reduce in (None, "update"):
        # Each line reads one shuffle at the same distinct steps, from a start of its own. That is
        # far quicker than a shuffle per line.
        extent, lines = data.shape[dim], indices.movedim(dim, -1).shape
        shuffle = torch.randperm(extent, dtype=indices.dtype).repeat(2)
        starts = torch.randint(extent, (*lines[:-1], 1)).movedim(-1, dim)
        steps = torch.randperm(extent)[: lines[-1]].view(*[1] * (len(lines) - 1), -1)
        indices = shuffle.take(starts + steps.movedim(-1, dim)).contiguous()
    return [data, indices, updates]
