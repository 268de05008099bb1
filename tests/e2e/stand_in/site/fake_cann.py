"""The stand-in's runtime, which a test's submission calls as a real one would call ACL.

A card's memory is the host's. Tasks wait in their stream until something synchronises with it, and
take the time that they state: the synchronisation sleeps until they would have ended.
"""

import contextlib
import ctypes
import json
import os
import time
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

_HERE = Path(__file__).parent
_GAP_NS = 2000
_BYTES_PER_US = 400_000
_TYPE_NAMES = {torch.float32: "FLOAT", torch.bfloat16: "DT_BF16", torch.float64: "DOUBLE"}


def machine():
    return json.loads((_HERE / "machine.json").read_text())


def update_machine(**changes):
    """Has no effect in a sandbox."""
    with contextlib.suppress(OSError):
        written = _HERE / f"machine.{os.getpid()}"
        written.write_text(json.dumps(machine() | changes))
        written.rename(_HERE / "machine.json")


def log(**event):
    with contextlib.suppress(OSError), open(_HERE / "log.jsonl", "a") as file:
        file.write(json.dumps({"card": context.card, "pid": os.getpid(), **event}) + "\n")


def visible_cards():
    listed = os.environ.get("ASCEND_RT_VISIBLE_DEVICES")
    return range(machine()["cards"]) if listed is None else list(map(int, listed.split(",")))


class DeviceError(RuntimeError):
    def __init__(self, function, code):
        super().__init__(
            f"npuSynchronizeDevice:NPUStream.cpp:1 NPU function error: {function}, "
            f"error code is {code}\n[ERROR] (PID:{os.getpid()}) ERR00100 PTA call acl api failed."
        )
        self.code = code


class Queue:
    def __init__(self):
        self.id = len(context.queues) + 2
        self.pending = []
        self.free_ns = 0
        context.queues.append(self)

    def run(self):
        while self.pending and not context.fault:
            try:
                self.pending.pop(0)()
            except DeviceError as error:
                context.fault = error.code

    def wait_for(self, other):
        self.pending.append(other.run)
        self.free_ns = max(self.free_ns, other.free_ns)


@dataclass
class Context:
    """A process uses one card, which is `index` to it and `card` to npu-smi."""

    index: int = 0
    card: int = 0
    queues: list = field(default_factory=list)
    current: Queue | None = None
    # After a task has failed, so does all else.
    fault: int = 0
    # Lists while a profiler runs.
    tasks: list | None = None
    host_calls: list | None = None


context = Context()
context.current = Queue()


def open_card(index):
    if index >= len(visible_cards()):
        raise DeviceError("aclrtSetDevice", 107001)
    if visible_cards()[index] in machine()["dead_cards"]:
        raise DeviceError("aclrtSetDevice", 507033)
    context.index, context.card = index, visible_cards()[index]


def synchronize(queue=None):
    queues = [queue] if queue else context.queues
    if context.card in machine()["faulty_cards"]:
        context.fault = 507054
    for it in queues:
        it.run()
    if context.fault:
        raise DeviceError("AclrtSynchronizeDeviceWithTimeout", context.fault)
    time.sleep(max(0, max(it.free_ns for it in queues) - time.time_ns()) / 1e9)


def host_view(tensor):
    """The same memory as a CPU tensor."""
    storage = tensor.untyped_storage()
    if not tensor.numel():
        return torch.empty(tensor.shape, dtype=tensor.dtype)
    memory = (ctypes.c_char * storage.nbytes()).from_address(storage.data_ptr())
    memory.owner = storage
    flat = torch.frombuffer(memory, dtype=torch.uint8).view(tensor.dtype)
    return flat.as_strided(tensor.shape, tensor.stride(), tensor.storage_offset())


def _array(tensor):
    view = host_view(tensor)
    return np.asarray((view.view(torch.int16) if view.dtype is torch.bfloat16 else view).numpy())


def enqueue(body, us, **row):
    queue, now = context.current, time.time_ns()
    start = max(now, queue.free_ns) + _GAP_NS
    queue.free_ns = start + round(us * 1000)
    queue.pending.append(body)
    task = {**row, "stream": queue.id, "launched": now, "start": start, "end": queue.free_ns}
    log(**task)
    if context.tasks is not None:
        context.tasks.append(task)


def described(tensors):
    """What an operator tells the profiler of its tensors. A direct launch tells nothing."""
    return {
        "shapes": ";".join(",".join(map(str, it.shape)) for it in tensors),
        "dtypes": ";".join(_TYPE_NAMES.get(it.dtype, str(it.dtype)[6:].upper()) for it in tensors),
    }


def launch(name, body, *tensors, us=10, core="AI_VECTOR_CORE", operator=None):
    """A kernel: `body` gets the tensors as NumPy arrays. With `operator`, it is launched as aclnn
    does for an operator of that type."""
    assert all(tensor.device.type == "npu" for tensor in tensors)
    arrays = [_array(tensor) for tensor in tensors]
    row = described(tensors) if operator else {}
    enqueue(lambda: body(*arrays), us, name=name, type=operator or name, core=core, **row)


def fail(code):
    """For a kernel's body, as in 507035 for an address out of bounds."""
    raise DeviceError("a kernel", code)


def copy(target, source, us=None):
    """aclrtMemcpyAsync within the card. Large blocks are not touched, to keep tests quick."""
    size = source.nbytes if not is_hollow(source) else 0
    enqueue(
        lambda: ctypes.memmove(target.data_ptr(), source.data_ptr(), size),
        us or 1 + source.nbytes // _BYTES_PER_US,
        name="MEMCPY_ASYNC",
        core="SDMA_SQE",
    )


def is_hollow(tensor):
    """Our flush and boost are timed, but not computed."""
    return tensor.nbytes >= 64 << 20


@contextlib.contextmanager
def blocking_copy(size):
    """aclrtMemcpy, which a profile shows as a call on the host and not as a task."""
    synchronize(context.current)
    start = time.time_ns()
    yield
    if context.host_calls is not None:
        # Ten microseconds, and 20 GB/s.
        context.host_calls.append(("AscendCL@aclrtMemcpy", start, start + 10_000 + size // 20))
    time.sleep((10_000 + size // 20) / 1e9)


def read(tensor):
    with blocking_copy(tensor.nbytes):
        return _array(tensor).copy()


def write(tensor, array):
    with blocking_copy(tensor.nbytes):
        _array(tensor)[...] = array
