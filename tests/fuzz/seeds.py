"""Writes each fuzz target's first inputs: seeds.py DIRECTORY."""

import io
import json
import stat
import sys
import zipfile
from pathlib import Path

TENSORS = [["float32", [2, 3], 4096, ""], ["complex128", [], 2**64 - 17, "strided"]]
REPLIES = [
    {"value": {"tensor": 0}, "tensors": TENSORS, "violations": ["SUB-BEH-001"]},
    {"value": {"tuple": [[{"tensor": 1}, None], {"tuple": [{"tensor": 0}]}]}, "tensors": TENSORS},
    {"value": [{"dict": {"a": 1.5}}, {"float": "nan"}], "tensors": [["x", [2**55, 0], 0, "lazy"]]},
    {"error": 'ValueError: "\u00e9"\n  File "a.py"'},
]
LOGS = [
    "exp\ncsrc/ops/exp/exp.cpp:3:1: error: expected ';'\n  3 | }\n    | ^\nerror: failed\n",
    "\na.cpp:1: fatal error: no.h\nld: b.o: undefined reference to `f'\n" + "line\n" * 50,
]


def wheel(method, *names, mode=stat.S_IFREG | 0o755):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in ["cann_bench/__init__.py", *names]:
            member = zipfile.ZipInfo(name)
            member.external_attr = mode << 16
            archive.writestr(member, "x = 1\n" * 4, method)
    return content.getvalue()


SEEDS = {
    "reply": [json.dumps(reply).encode() for reply in REPLIES],
    "log": [log.encode() for log in LOGS],
    "wheel": [
        wheel(zipfile.ZIP_STORED, "a.data/purelib/b/c.py", "d/", "\u00e9.py"),
        wheel(zipfile.ZIP_DEFLATED, "cann_bench/__init__.py/below"),
        wheel(zipfile.ZIP_STORED, "../outside"),
        wheel(zipfile.ZIP_STORED, mode=stat.S_IFLNK | 0o777),
        wheel(zipfile.ZIP_BZIP2),
        wheel(zipfile.ZIP_LZMA),
    ],
}

for target, inputs in SEEDS.items():
    directory = Path(sys.argv[1], target)
    directory.mkdir(parents=True, exist_ok=True)
    for number, content in enumerate(inputs):
        (directory / f"seed-{number}").write_bytes(content)
