"""Returns a part of a padded buffer."""

import torch

from .. import kernel


def run(x):
    return kernel.twice(x, torch.empty(x.numel() + 32)[16:-16])
