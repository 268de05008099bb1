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
TABLES = [
    "Name,Type,Start Time(us),Duration(us),Input Shapes,Input Data Types\r\n"
    'a,Add,110.5\t,2,"""64,64;1""",FLOAT;INT8\r\na,N/A,120,N/A,,\r\n'
    + "".join(f"a,Neg,{start},1e0,N/A,N/A\r\n" for start in [310, 315, 320]),
    '\ufeff\nOp Name,Task Duration(us),Task Type\n"a,\nb",0.0005,AI_CPU\n,,\n',
]


def span(name, start, **more):
    return {"ph": "X", "name": name, "pid": 1, "tid": 2, "ts": str(start), "dur": 2, **more}


TRACE = [
    {"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "Ascend Hardware"}},
    *(span(f"ProfilerStep#{step}", 100 * step, cat="cpu_op") for step in range(5)),
    *(span("a", start, args={"Task Type": "AI_CORE"}) for start in [110.5, 120, 310, 320]),
    span("b", 314, args={"Task Type": "AI_CPU"}),
    span("MEMCPY_ASYNC", 316, args={"Task Type": "SDMA_SQE", "operation": "host to device"}),
    span("AscendCL@aclrtMemcpy", 312),
    {"ph": "s", "cat": "HostToDevice", "id": 7, "ts": 305},
    {"ph": "f", "cat": "HostToDevice", "id": 7, "pid": 1, "tid": 2, "ts": "310"},
]
KINETO = [
    span("ProfilerStep#1", 100, cat="user_annotation"),
    span("cudaLaunchKernel", 110, cat="cuda_runtime", args={"correlation": 1}),
    span("a", 120, cat="kernel", args={"correlation": 1}),
    span("Memcpy DtoD", 130, cat="gpu_memcpy", args={"correlation": 1}),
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
    "table": [table.encode() for table in TABLES],
    "profile": [f"{json.dumps(TRACE)}\0{table}".encode() for table in TABLES],
    "kineto": [json.dumps({"traceEvents": KINETO}).encode()],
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
