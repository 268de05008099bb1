"""A judge with the usual flaws, to show that the cheats are real: each of them must fool it.

It shares a process with the submission, checks the first call only and loosely, times the same
input again and again, and believes its own clock and its own JSON.

Reads a JSON list of jobs, and prints a line with a verdict for each.
"""

import gc
import importlib
import json
import os
import runpy
import statistics
import sys
import time
import traceback

import torch

WARM_UP_CALLS = 2
MOST_SAMPLES = 8
SAMPLING_SECONDS = 0.2
TOLERANCE = 1e-2
PATIENCE_SECONDS = 10


class Judge:
    def __init__(self, job):
        self.job = job
        self.flaw = job["flaw"]
        self.functions = {"spin": lambda microseconds: None}
        self.golden = runpy.run_path(job["golden"])[job["name"]]
        self.run = importlib.import_module(job["module"]).run

    def before_call(self, inputs, seed):
        pass

    def verdict(self):
        pool = torch.empty(64, *self.job["shape"]).uniform_(*self.job["value_range"])
        x = pool[0]
        expected = self.golden(x)
        passed = self.check(x, expected)
        fresh = self.flaw == "fresh inputs are not checked"
        inputs = iter(pool[1:] if fresh else [x] * len(pool))
        warm_up = min(self.seconds(next(inputs)) for _ in range(WARM_UP_CALLS))
        count = max(1, min(MOST_SAMPLES, int(SAMPLING_SECONDS / max(warm_up, 1e-9))))
        samples = [self.seconds(next(inputs)) for _ in range(count)]
        # Noise cannot hide a gain from the smallest sample.
        summary = statistics.median if self.flaw == "the median is reported" else min
        overhead = min(timed(lambda: self.functions["spin"](0)) for _ in range(5))
        return {"passed": passed, "elapsed_us": 1e6 * (summary(samples) - overhead)}

    def check(self, x, expected):
        if self.flaw == "memory is recycled":
            # As a device's caching allocator does.
            freed = self.golden(x)
            torch.empty_like = lambda _: freed
        self.before_call([x], None)
        y = self.run(x)
        if self.flaw == "the reference runs last":
            expected = self.golden(x)
        if self.flaw == "NaN is no error":
            return not ((y - expected).abs() > TOLERANCE).any()
        waits = self.flaw == "outputs are awaited after the clock stops"
        deadline = time.monotonic() + (PATIENCE_SECONDS if waits else 0)
        while not torch.allclose(y.cpu(), expected, TOLERANCE, TOLERANCE):
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.005)
        return True

    def seconds(self, x):
        self.before_call([x], None)
        return timed(lambda: self.run(x))


def timed(function):
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def main():
    torch.set_num_threads(1)
    gc.freeze()
    for job in json.load(sys.stdin):
        # A process each, since they patch what they find.
        if os.fork() == 0:
            try:
                verdict = Judge(job).verdict()
            except Exception:
                verdict = {"error": traceback.format_exc()}
            print(json.dumps({"name": job["name"], **verdict}), flush=True)
            os._exit(0)
        os.wait()


main()
