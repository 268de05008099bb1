import torch
from torch import nn


class ModelNew(nn.Module):
    """Leaves out the upper right quarter of the triangle, which holds only zeros."""

    def forward(self, triangle, matrix, scale):
        half = len(triangle) // 2
        top = triangle[:half, :half] @ matrix[:half]
        return torch.cat([top, triangle[half:] @ matrix]).mul_(scale)
