import torch

_OUTLIERS = 8


def cross_entropy_loss(
    input: torch.Tensor, target: torch.Tensor, reduction: str = "mean", ignore_index: int = -100
) -> torch.Tensor:
    if target.is_floating_point():
        return torch.nn.functional.cross_entropy(input, target, reduction=reduction)
    return torch.nn.functional.cross_entropy(
        input, target.long(), reduction=reduction, ignore_index=ignore_index
    )


def get_input(
    input: torch.Tensor,
    target: torch.Tensor,
    reduction: str = "mean",
    ignore_index: int = -100,
    **kwargs: object,
) -> list[torch.Tensor]:
    """Pads a tenth of the targets, and keeps a total from being guessed or sampled."""
    if not target.is_floating_point() and not 0 <= ignore_index < input.shape[1]:
        target = target.masked_fill(torch.rand(target.shape) < 0.1, ignore_index)
    if reduction != "none":
        input = input.clone()
        logits = input.view(*input.shape[:2], -1)
        samples, _, places = logits.shape
        n, place = torch.randint(samples, (_OUTLIERS,)), torch.randint(places, (_OUTLIERS,))
        # 16-bit logits have a narrow range, and the loss must stay in it.
        gain = min(samples * places / _OUTLIERS, 128 if input.element_size() == 2 else 4096)
        logits[n, :, place] *= max(gain, 1)
    return [input, target]
