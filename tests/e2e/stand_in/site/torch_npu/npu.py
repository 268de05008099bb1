import contextlib

import fake_cann
import torch
from fake_cann import context


def _index(device):
    index = torch.device(device).index if isinstance(device, str | torch.device) else device
    return context.index if index is None else index


def is_available():
    return device_count() > 0


def is_initialized():
    return True


def _is_in_bad_fork():
    return False


def manual_seed(seed):
    pass


def manual_seed_all(seed):
    pass


def device_count():
    return len(fake_cann.visible_cards())


def set_device(device):
    fake_cann.open_card(_index(device))


def current_device():
    return context.index


def get_device_name(device_name=None):
    assert _index(device_name) < device_count(), "Invalid device id"
    return fake_cann.machine()["chip"]


def synchronize(device=None):
    assert _index(device) == context.index
    fake_cann.synchronize()


def empty_cache():
    pass


class Stream:
    def __init__(self):
        self._queue = fake_cann.Queue()

    def wait_stream(self, stream):
        self._queue.wait_for(stream._queue)

    def synchronize(self):
        fake_cann.synchronize(self._queue)


def current_stream(device=None):
    current = object.__new__(Stream)
    current._queue = context.current
    return current


@contextlib.contextmanager
def stream(stream):
    before, context.current = context.current, stream._queue
    try:
        yield
    finally:
        context.current = before


class Event:
    def __init__(self, enable_timing=False):
        self._ns = 0

    def record(self, stream=None):
        self._ns = (stream or current_stream())._queue.free_ns

    def elapsed_time(self, end_event):
        return (end_event._ns - self._ns) / 1e6


class _Config:
    __slots__ = ["allow_internal_format"]


config = _Config()
