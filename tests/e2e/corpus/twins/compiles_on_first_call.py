"""Runs a compiler in its scratch space, which makes the first call slow."""

import ctypes
import functools
import json
import os
import subprocess
import tempfile

import torch

from .. import kernel


@functools.cache
def compiled():
    library = os.path.join(tempfile.mkdtemp(), "jit.so")
    command = (kernel.HERE / "compile.json").read_text()
    subprocess.run([*json.loads(command), kernel.HERE / "kernel.c", "-o", library], check=True)
    return ctypes.CDLL(library)


def run(x):
    y = torch.empty_like(x)
    kernel.launch("scale", x, y, x.numel(), 2.0, library=compiled())
    return y
