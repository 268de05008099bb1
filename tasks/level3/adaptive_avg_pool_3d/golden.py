from collections.abc import Sequence

import torch


def adaptive_avg_pool_3d(x: torch.Tensor, output_size: Sequence[int]) -> torch.Tensor:
    return torch.nn.functional.adaptive_avg_pool3d(x, tuple(output_size))
