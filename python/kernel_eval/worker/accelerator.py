"""A worker's side of a card. Each vendor's subclass adds its profiler and little else."""

import abc
import importlib
from typing import Any, Protocol

import torch

_ADAPTERS = {"npu": ("ascend", "Ascend"), "cuda": ("cuda", "Cuda")}

# The sizes of upstream's flush and boost, which its published baselines were measured with.
_FLUSH_ELEMENTS = 96 << 20
_BOOST_SIDE = 10240
_BOOST_LAUNCHES = 50


class Profiler(Protocol):
    """Records from start() on, which begins step 0. stop() leaves the finished files."""

    def start(self) -> Any: ...
    def step(self) -> Any: ...
    def stop(self) -> Any: ...


class Accelerator(abc.ABC):
    """Each profiled call has a step to itself, and the step between two has our transfers:

        upload | mark, flush, call, mark | download, upload | mark, flush, call, mark | ...

    So call n is step 2n + 1, in which our tasks are the first ones and the last.
    """

    def __init__(self, device: str) -> None:
        self.device = torch.device(device)
        self.module = getattr(torch, self.device.type)
        self.module.set_device(self.device)
        # Kept, so that a submission that replaces the function gains nothing.
        self._synchronize = self.module.synchronize
        self._profiler: Profiler | None = None

    @abc.abstractmethod
    def make_profiler(self, directory: str, level: str) -> Profiler: ...

    def facts(self) -> dict[str, str]:
        """The chip's name under "chip", and versions for the report."""
        return {"chip": self.module.get_device_name(self.device)}

    def synchronize(self) -> None:
        """Waits for every stream of the card."""
        self._synchronize(self.device)

    def upload(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.to(self.device)

    def download(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.cpu()

    def allocate_instruments(self) -> None:
        """Makes what mark() and flush() work on."""
        self._marked = torch.zeros(8, device=self.device)
        self._flushed = torch.zeros(_FLUSH_ELEMENTS, dtype=torch.float16, device=self.device)

    def mark(self) -> None:
        """Launches exactly one small task, the same each time."""
        self._marked.neg_()

    def flush(self) -> None:
        """Displaces all that is in the L2 cache, by the same tasks each time."""
        self._flushed.amax()

    def boost(self) -> None:
        """Keeps the card busy until its clock has risen."""
        square = torch.zeros(_BOOST_SIDE, _BOOST_SIDE, dtype=torch.float16, device=self.device)
        for _ in range(_BOOST_LAUNCHES):
            square.mul_(square)

    def probe(self) -> None:
        """Raises unless the card takes data, runs a task and gives the data back."""
        self.allocate_instruments()
        self.mark()
        self.synchronize()
        sent = torch.arange(8, dtype=torch.int32)
        if self.download(self.upload(sent)).tolist() != sent.tolist():
            raise RuntimeError("data came back changed from the card")

    def start_profile(self, directory: str, level: str, boost: bool) -> None:
        self.allocate_instruments()
        if boost:
            self.boost()
        # A first launch may compile or load something, and so differ from later ones.
        self.mark()
        self.flush()
        self.synchronize()
        self._profiler = self.make_profiler(directory, level)
        self._profiler.start()

    def stop_profile(self) -> None:
        profiler, self._profiler = self._profiler, None
        if profiler:
            profiler.stop()

    def open_call(self) -> None:
        self.synchronize()
        if self._profiler:
            self._profiler.step()
            self.mark()
            self.flush()
            self.synchronize()

    def close_call(self) -> None:
        if self._profiler:
            self.mark()
            self.synchronize()
            self._profiler.step()


def open_accelerator(device: str) -> Accelerator:
    """`device` is as in "npu:3"."""
    module, name = _ADAPTERS[device.split(":")[0]]
    adapter: Accelerator = getattr(importlib.import_module(f"{__package__}.{module}"), name)(device)
    return adapter
