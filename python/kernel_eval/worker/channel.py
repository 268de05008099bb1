"""The worker's end of the two shared files that src/worker/worker.hpp describes."""

import ctypes
import json
import mmap
import os
import signal
import struct
from typing import Any

MAILBOX_DESCRIPTOR = 3
ARENA_DESCRIPTOR = 4

_HUGE_PAGE = 2 << 20
_MAP_FIXED = 0x10
_MAP_NORESERVE = 0x4000

# The length of the request, then that of the reply; the text of either follows.
_LENGTHS = struct.Struct("=QQ")


def _map_aligned(descriptor: int) -> memoryview:
    """Huge pages need an aligned address, which the mmap module cannot ask for."""
    size = os.fstat(descriptor).st_size
    reserved = mmap.mmap(-1, size + _HUGE_PAGE, flags=mmap.MAP_PRIVATE | _MAP_NORESERVE)
    address = ctypes.addressof(ctypes.c_char.from_buffer(reserved))
    skipped = -address % _HUGE_PAGE
    start = ctypes.c_void_p(address + skipped)
    access, flags = mmap.PROT_READ | mmap.PROT_WRITE, mmap.MAP_SHARED | _MAP_FIXED
    libc = ctypes.CDLL(None, use_errno=True)
    libc.mmap.restype = ctypes.c_ssize_t
    if libc.mmap(start, ctypes.c_size_t(size), access, flags, descriptor, ctypes.c_long(0)) == -1:
        raise OSError(ctypes.get_errno(), "cannot map the arena")
    return memoryview(reserved)[skipped : skipped + size]


class Channel:
    def __init__(self) -> None:
        self.arena = _map_aligned(ARENA_DESCRIPTOR)
        self._mailbox = mmap.mmap(MAILBOX_DESCRIPTOR, 0)
        os.close(ARENA_DESCRIPTOR)
        os.close(MAILBOX_DESCRIPTOR)
        self._encode = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode

    def request(self) -> Any:
        length, _ = _LENGTHS.unpack_from(self._mailbox)
        return json.loads(self._mailbox[_LENGTHS.size : _LENGTHS.size + length])

    def reply(self, message: object) -> None:
        """Stops this process, and returns when the judge lets it go on."""
        text = self._encode(message).encode()
        self._mailbox[_LENGTHS.size : _LENGTHS.size + len(text)] = text
        _LENGTHS.pack_into(self._mailbox, 0, 0, len(text))
        os.kill(os.getpid(), signal.SIGSTOP)
