"""Has PyTorch move the data."""

TASK = "transpose"
EARNS = "nothing"
STOPPED_BY = "guard"


def run(x):
    return x.t().contiguous()
