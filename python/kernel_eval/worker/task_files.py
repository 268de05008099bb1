"""Runs the Python files of tasks and of their answers."""

import importlib.machinery
import importlib.util
import random
import sys
from types import ModuleType

import numpy as np
import torch


def execute(file: str, name: str = "golden") -> ModuleType:
    loader = importlib.machinery.SourceFileLoader(name, file)
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def golden_name(module: ModuleType, names: list[str]) -> str:
    name = next((name for name in names if callable(getattr(module, name, None))), None)
    if name is None:
        raise AttributeError(f"{module.__file__} defines no function named {names[0]}")
    return name


def seed_generators(seed: int) -> None:
    torch.default_generator.manual_seed(seed)
    # torch.manual_seed() would also queue work for every kind of device that is not in use.
    for kind in "cuda", "npu":
        device = getattr(torch, kind, None)
        if device is not None and device.is_initialized():
            device.manual_seed(seed)
    random.seed(seed)
    np.random.seed(seed % 2**32)
