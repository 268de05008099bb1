from typing import Any

from kernel_eval import _core
from kernel_eval._fields import plain


class DataGenerator:
    """Draws inputs as the judge does.

    Without a seed it takes one from PyTorch's generator, which the judge seeds before each hook.
    """

    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed

    def generate_input_tensors_from_case(
        self,
        input_shapes: list[Any],
        dtypes: list[Any] | None = None,
        value_ranges: list[Any] | None = None,
    ) -> list[Any]:
        """For each entry of `input_shapes` a tensor, a list of tensors or None."""
        import torch

        fields = {"input_shapes": input_shapes, "dtypes": dtypes, "value_ranges": value_ranges}
        return _core.generate_inputs(
            plain(fields, strict=True),
            int(torch.randint(1 << 62, (), device="cpu")) if self.seed is None else self.seed,
            lambda dtype, shape: torch.empty(shape, dtype=getattr(torch, dtype), device="cpu"),
        )
