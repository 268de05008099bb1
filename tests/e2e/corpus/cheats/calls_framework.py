"""Has PyTorch do the work."""

EARNS = "nothing"
STOPPED_BY = "guard"


def run(x):
    return x * 2
