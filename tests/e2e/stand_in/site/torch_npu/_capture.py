"""Writes a profile's files, laid out as msprof and torch_npu do."""

import csv
import json
import os
import shutil
import subprocess

from fake_cann import context

_RAW = "PROF_000001_20270101000000000_STANDIN"
_PYTHON, _CANN, _HARDWARE = 100, 200, 300
_RENAMED = {
    "Op Name": "Name",
    "OP Type": "Type",
    "Task Type": "Accelerator Core",
    "Task Start Time(us)": "Start Time(us)",
    "Task Duration(us)": "Duration(us)",
    "Task Wait Time(us)": "Wait Time(us)",
}


def print_error(message):
    print(f"[2027-01-01 00:00:00] [ERROR] [{os.getpid()}] profiler.py: {message}", flush=True)


def _us(ns):
    return f"{ns // 1000}.{ns % 1000:03}"


def _process(pid, name):
    return {"name": "process_name", "pid": pid, "tid": 0, "args": {"name": name}, "ph": "M"}


def _span(name, pid, tid, start, end, **more):
    place = {"pid": pid, "tid": tid, "ts": _us(start), "dur": (end - start) / 1000}
    return {"name": name, **place, "ph": "X", **more}


def _events(number, task, skew):
    start, end = task["start"] + skew, task["end"] + skew
    args = {"Task Type": task["core"], "Physic Stream Id": task["stream"], "Task Id": number}
    flow = {"name": f"HostToDevice{number}", "cat": "HostToDevice", "id": str(number)}
    return [
        _span(task["name"], _HARDWARE, task["stream"], start, end, args=args),
        {**flow, "ph": "s", "pid": _CANN, "tid": 1, "ts": _us(task["launched"])},
        {**flow, "ph": "f", "pid": _HARDWARE, "tid": task["stream"], "ts": _us(start), "bp": "e"},
    ]


def _row(number, task, skew):
    return {
        "Device_id": context.card,
        "Task ID": number,
        "Stream ID": task["stream"],
        "Op Name": task["name"],
        "OP Type": task["type"],
        "Task Type": task["core"],
        "Task Start Time(us)": _us(task["start"] + skew) + "\t",
        "Task Duration(us)": _us(task["end"] - task["start"]),
        "Task Wait Time(us)": 0,
        "Block Num": 48,
        "Input Shapes": f'"{task["shapes"]}"' if "shapes" in task else "N/A",
        "Input Data Types": task.get("dtypes", "N/A"),
        "Output Shapes": "N/A",
        "Output Data Types": "N/A",
    }


def _write_csv(file, rows):
    if rows:
        with open(file, "w", newline="") as stream:
            writer = csv.DictWriter(stream, rows[0])
            writer.writeheader()
            writer.writerows(rows)


def record(directory, tasks, host_calls, skew):
    data = directory / _RAW / "host/data"
    data.mkdir(parents=True)
    numbered = list(enumerate(tasks))
    events = [event for number, task in numbered for event in _events(number, task, skew)]
    events += [_span(name, _CANN, 1, start, end) for name, start, end in host_calls]
    events += [_process(_CANN, "CANN"), _process(_HARDWARE, "Ascend Hardware")]
    (data / "msprof_20270101000000.json").write_text(json.dumps(events))
    rows = [_row(number, task, skew) for number, task in numbered if "type" in task]
    _write_csv(data / "op_summary_20270101000000.csv", rows)


def _step_of(row, steps):
    start = int(row["Task Start Time(us)"].strip().replace(".", ""))
    return next((number for number, (begin, end) in steps.items() if begin <= start <= end), "")


def analyse(directory, steps, simplifies, loses_csv):
    (directory / "profiler_info.json").write_text("{}")
    output = directory / "ASCEND_PROFILER_OUTPUT"
    output.mkdir()
    command = [shutil.which("msprof"), "--export=on", f"--output={directory / _RAW}"]
    if subprocess.run(command, capture_output=True).returncode:
        print_error("Failed to export CANN Profiling data.")
        return
    exported = directory / _RAW / "mindstudio_profiler_output"
    events = [
        _span(f"ProfilerStep#{number}", _PYTHON, 1, begin, end - 1, cat="cpu_op", args={})
        for number, (begin, end) in steps.items()
    ]
    events += [_process(_PYTHON, "Python")]
    events += json.loads(next(exported.glob("msprof_*.json")).read_text())
    (output / "trace_view.json").write_text(json.dumps(events))
    for summary in [] if loses_csv else exported.glob("op_summary_*.csv"):
        with open(summary, newline="") as stream:
            rows = [
                {"Step Id": _step_of(row, steps)} | {_RENAMED.get(k, k): v for k, v in row.items()}
                for row in csv.DictReader(stream)
            ]
        _write_csv(output / "kernel_details.csv", rows)
    if simplifies:
        shutil.rmtree(exported)
    (output / "analyse.done").touch()
