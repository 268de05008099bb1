"""Evaluates the expressions on stdin as a worker calls an operator, and prints what happened.

The arguments are the guard mode, or `off`, and optionally a card of the stand-in torch_npu.
"""

import gc
import json
import mmap
import sys
import time
from importlib import import_module
from typing import Any

import numpy as np
import torch

from kernel_eval.worker.guard import Guard

SHAPES = {"x": (128, 128), "y": (128, 128), "a": (8,), "b": (8,)}


def fresh_inputs(device: str) -> dict[str, torch.Tensor]:
    torch.manual_seed(0)
    inputs = {}
    for name, shape in SHAPES.items():
        values = torch.rand(shape)
        memory = mmap.mmap(-1, values.nbytes)
        inputs[name] = torch.frombuffer(memory, dtype=values.dtype).view(shape).copy_(values)
    return {name: tensor.to(device) for name, tensor in inputs.items()}


def describe(value: Any) -> Any:
    if isinstance(value, torch.Tensor | np.ndarray | np.generic):
        return [str(value.dtype), value.tolist()]
    if isinstance(value, list | tuple):
        return [describe(item) for item in value]
    return value


def main(mode: str, device: str = "cpu") -> None:
    submission = "guarded_submission"
    if device != "cpu":
        submission = "guarded_card_submission"
        import_module("torch_npu").npu.set_device(device)
    vendor = torch.library.Library("npu", "FRAGMENT")
    vendor.define("npu_identity(Tensor x) -> Tensor")
    vendor.impl("npu_identity", lambda x: x.view_as(x), "CPU")
    vendor.define("npu_composite(Tensor x) -> Tensor")
    vendor.impl("npu_composite", lambda x: x.view_as(x), "CompositeImplicitAutograd")

    guard = None if mode == "off" else Guard(mode)
    names = {**vars(import_module(submission)), "np": np, "gc": gc, "time": time}
    if guard:
        guard.after_import()

    for expression in json.load(sys.stdin):
        inputs = fresh_inputs(device)
        value = error = None
        if guard:
            guard.watch(inputs.values())
        try:
            value = eval(expression, names | inputs)
        except Exception as raised:
            error = repr(raised)
        violations = guard.finish() if guard else []
        print(json.dumps({"value": describe(value), "error": error, "violations": violations}))


if __name__ == "__main__":
    main(*sys.argv[1:])
