import torch
from torch import nn


class Model(nn.Module):
    """Multiplies a lower triangular matrix by another matrix and by a number."""

    def forward(self, triangle, matrix, scale):
        return (triangle * scale) @ matrix


def get_inputs():
    return [torch.rand(256, 256).tril(), torch.rand(256, 64), 0.5]


def get_init_inputs():
    return []
