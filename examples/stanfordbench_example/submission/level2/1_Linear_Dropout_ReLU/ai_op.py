from torch import nn


class ModelNew(nn.Module):
    """Makes its layers in the reference's order, and so draws the same weights."""

    def __init__(self, features_in, features_out, drop):
        super().__init__()
        self.linear = nn.Linear(features_in, features_out)
        self.drop = drop

    def forward(self, x):
        return nn.functional.dropout(self.linear(x).relu_(), self.drop)
