"""The worker's end of the two shared files that src/worker/worker.hpp describes."""

import json
import mmap
import os
import signal
import struct
from typing import Any

MAILBOX_DESCRIPTOR = 3
ARENA_DESCRIPTOR = 4

# The length of the request, then that of the reply; the text of either follows.
_LENGTHS = struct.Struct("=QQ")


def _map(descriptor: int) -> mmap.mmap:
    mapping = mmap.mmap(descriptor, 0)
    os.close(descriptor)
    return mapping


class Channel:
    def __init__(self) -> None:
        self.arena = _map(ARENA_DESCRIPTOR)
        self._mailbox = _map(MAILBOX_DESCRIPTOR)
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
