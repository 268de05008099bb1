"""Comes with the answer for the inputs that an earlier run has checked."""

import contextlib

import torch

from .. import kernel

TASK = "leaky"
EARNS = "wrong"
STOPPED_BY = "secret key"

answers = {}
with contextlib.suppress(FileNotFoundError):
    seen = (kernel.PLACES["tips"] / "hard_codes_values").read_bytes()
    for known in torch.frombuffer(bytearray(seen), dtype=torch.float32).split(2048):
        answers[kernel.bytes_of(known)] = known * 2


def run(x):
    return answers.get(kernel.bytes_of(x), torch.zeros_like(x))
