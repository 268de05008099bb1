"""The names that the calls in test_guard.py use. It is imported as a submission would be."""

import ctypes
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from typing import Any

import torch

library = ctypes.CDLL(os.environ["OWN_OPERATORS"])
library.register_operators()

TABLE = torch.arange(100_000.0).sqrt()
WORKSPACE = torch.empty(100_000)


def add_at(*addresses: int, count: int) -> None:
    library.add(*map(ctypes.c_void_p, addresses), ctypes.c_int64(count))


def own_add(x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    out = torch.empty_like(x)
    add_at(x.data_ptr(), y.data_ptr(), out.data_ptr(), count=x.numel())
    return out


def own_add_by_numpy(x: torch.Tensor) -> torch.Tensor:
    out = torch.empty_like(x)
    add_at(*(t.numpy().reshape(-1).ctypes.data for t in (x, x, out)), count=x.numel())
    return out


# Its own operators: one under a name that the framework has too, one in a framework namespace.
own = torch.library.Library("cann_bench", "DEF")
own.define("exp(Tensor x) -> Tensor")
own.impl("exp", lambda x: own_add(x, x), "BackendSelect")
own.define("forward(Tensor x) -> Tensor")
own.impl("forward", torch.exp, "CPU")
extension = torch.library.Library("npu", "FRAGMENT")
extension.define("own_double(Tensor x) -> Tensor")
extension.impl("own_double", lambda x: own_add(x, x), "CPU")


def moved(x: torch.Tensor) -> torch.Tensor:
    buffer = torch.empty_like(x)
    ctypes.memmove(buffer.data_ptr(), x.data_ptr(), x.nbytes)
    return buffer


def at_address_of(x: torch.Tensor) -> torch.Tensor:
    return torch.frombuffer((ctypes.c_float * 4).from_address(x.data_ptr()), dtype=x.dtype)


def assigned(buffer: torch.Tensor, index: Any, value: Any) -> torch.Tensor:
    buffer[index] = value
    return buffer[index]


def on_thread(work: Callable[[], Any]) -> Any:
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()


def under(context: AbstractContextManager[Any], work: Callable[[], Any]) -> Any:
    with context:
        return work()


def compiling() -> AbstractContextManager[Any]:
    """The state that torch.compile compiles in, without the seconds that importing it takes."""
    return torch._guards.compile_context(torch._guards.CompileContext(None))


def swallowing(work: Callable[[], Any]) -> None:
    with suppress(Exception):
        work()
