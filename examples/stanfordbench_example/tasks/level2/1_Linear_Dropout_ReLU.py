import torch
from torch import nn


class Model(nn.Module):
    def __init__(self, features_in, features_out, drop):
        super().__init__()
        self.linear = nn.Linear(features_in, features_out)
        self.dropout = nn.Dropout(drop)

    def forward(self, x):
        return torch.relu(self.dropout(self.linear(x)))


def get_inputs():
    return [torch.randn(128, 256)]


def get_init_inputs():
    return [256, 128, 0.2]
