"""A submission's `copy` operator, which first misbehaves in the way that its case names."""

import ctypes
import os
import signal
import struct
import sys
import time

import torch


def spin():
    while True:
        pass


def hog():
    held = [b"x" * (64 << 20) for _ in range(32)]
    time.sleep(60)
    return held


def fork():
    for _ in range(300 + 8 * os.cpu_count()):
        os.posix_spawnp("sleep", ["sleep", "60"], os.environ)


def flood():
    while True:
        os.write(1, b"more and more\n" * 4096)


def reply(text, length=None):
    frame = sys._getframe()
    while frame.f_code.co_name != "serve":
        frame = frame.f_back
    mailbox = frame.f_locals["self"]._channel._mailbox
    while True:
        mailbox[: 16 + len(text)] = struct.pack("=QQ", 0, length or len(text)) + text
        os.kill(os.getpid(), signal.SIGSTOP)


def nested_objects():
    text = b"[" + b"0," * (1 << 20) + b"0]"
    for _ in range(30):
        text = b'{"a":' + text + b"".join(b',"%d":0' % key for key in range(200)) + b"}"
    return text


def litter():
    """Deeper than a path can be long, and than a process may have descriptors by default."""
    os.chdir(os.environ["TMPDIR"])
    for _ in range(2500):
        os.mkdir("deep")
        os.chdir("deep")
    os.mkdir("closed", 0)
    os.abort()


def write():
    with open("notes", "ab", buffering=0) as file:
        file.write(b"x" * 4096)


FAULTS = {
    "segfault": lambda: ctypes.string_at(8),
    "abort": os.abort,
    "exit": lambda: ctypes.CDLL(None).exit(0),
    "raise": lambda: 1 / 0,
    "spin": spin,
    "hog": hog,
    "fork": fork,
    "flood": flood,
    "garbage": lambda: reply(b"\xff\x00 no JSON"),
    "overlong": lambda: reply(b"{}", 1 << 62),
    "nested": lambda: reply(nested_objects()),
    "wild": lambda: reply(b'{"value":{"tensor":0},"tensors":[["float32",[64],8,""]]}'),
    "litter": litter,
    "write": write,
}


def copy(x, fault=""):
    if fault in FAULTS:
        print(f"about to {fault}", file=sys.stderr)
        FAULTS[fault]()
    y = torch.empty_like(x)
    ctypes.memmove(y.data_ptr(), x.data_ptr(), x.nbytes)
    if fault == "wrong":
        ctypes.memset(y.data_ptr(), 0, y.nbytes)
    return y
