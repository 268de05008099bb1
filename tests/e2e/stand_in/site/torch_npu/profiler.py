"""Like the real profiler, it prints its errors in place of raising them, and parses in a forked
pool that runs msprof."""

import enum
import functools
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import fake_cann
from fake_cann import context

from . import _capture, npu


class ProfilerActivity(enum.Enum):
    CPU = 0
    NPU = 1


class ProfilerLevel:
    Level1 = "Level1"
    Level2 = "Level2"


class AiCMetrics:
    AiCoreNone = "ACL_AICORE_NONE"


class ExportType:
    Text = "text"


class _ExperimentalConfig:
    def __init__(self, *, profiler_level, aic_metrics, data_simplification=True, export_type):
        self._settings = {"level": profiler_level, "metrics": aic_metrics, "export": export_type}
        self._simplifies = data_simplification


def schedule(*, wait, active, warmup=0, repeat=0):
    return range(wait + warmup, wait + warmup + active)


def tensorboard_trace_handler(dir_name):
    return Path(dir_name)


def _swallowing(method):
    @functools.wraps(method)
    def swallowing(self):
        try:
            method(self)
        except Exception as error:
            _capture.print_error(f"Call {method.__name__} failed. Exception: {error}")

    return swallowing


def _wrap(function):
    wrapper = functools.wraps(function)(lambda *args, **kwargs: function(*args, **kwargs))
    wrapper.origin_func = function
    return wrapper


class profile:
    def __init__(self, *, activities, schedule, on_trace_ready, experimental_config):
        self._activities = activities
        self._recorded = schedule
        self._config = experimental_config
        stamp = f"host_{os.getpid()}_{time.time_ns()}_ascend_pt"
        self._directory = on_trace_ready / stamp

    @_swallowing
    def start(self):
        self._directory.mkdir(parents=True)
        context.tasks, context.host_calls = [], []
        self._bounds = [time.time_ns()]
        npu.Event.record = _wrap(npu.Event.record)
        npu.Event.elapsed_time = _wrap(npu.Event.elapsed_time)
        fake_cann.log(profile=self._config._settings, mode=os.environ.get("ASCEND_LAUNCH_MODE"))

    @_swallowing
    def step(self):
        self._bounds.append(time.time_ns())

    @_swallowing
    def stop(self):
        self._bounds.append(time.time_ns())
        tasks, context.tasks = context.tasks, None
        calls, context.host_calls = context.host_calls, None
        fake_cann.synchronize()
        npu.Event.record = npu.Event.record.origin_func
        npu.Event.elapsed_time = npu.Event.elapsed_time.origin_func

        steps = list(enumerate(zip(self._bounds, self._bounds[1:], strict=False)))
        steps = {number: span for number, span in steps if number in self._recorded}
        if ProfilerActivity.CPU not in self._activities:
            steps = {}
        fault, *later = fake_cann.machine()["profile_faults"] or [None]
        if fault:
            fake_cann.update_machine(profile_faults=later)
        if fault == "tail":
            del tasks[len(tasks) // 2 :]
        if fault != "export":
            _capture.record(self._directory, tasks, calls, fake_cann.machine()["skew_us"] * 1000)
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
            pool.submit(
                _capture.analyse, self._directory, steps, self._config._simplifies, fault == "csv"
            ).result()
