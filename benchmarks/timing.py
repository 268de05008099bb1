"""Prints how true and how repeatable the measured times are."""

import argparse
import statistics
import subprocess
import tempfile

from common import ROOT, Workspace, cases_of, print_row

SPIN_SOURCE = """
#include <string.h>
#include <time.h>
static double now_us(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e6 + t.tv_nsec / 1e3;
}
void spin(double end, void* y, const void* x, size_t bytes) {
  memcpy(y, x, bytes);
  while (now_us() < end) {}
}
"""

# The spin is counted from the first line, so that the whole operator takes the known time.
SPIN_MODULE = """
import ctypes, os, time, torch
_spin = ctypes.CDLL(os.path.dirname(__file__) + "/spin.so").spin
_spin.argtypes = [ctypes.c_double, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t]
def spin(x, us):
    end = time.monotonic() * 1e6 + us
    y = torch.empty_like(x)
    _spin(end, y.data_ptr(), x.data_ptr(), x.nbytes)
    return y
"""

SPIN_GOLDEN = "def spin(x: torch.Tensor, us: float):\n    return x.clone()"


def measure_spins(workspace: Workspace, runs: int) -> None:
    library = workspace.path / "spin.so"
    compiler = ["cc", "-O2", "-shared", "-fPIC", "-x", "c", "-", "-o", library]
    subprocess.run(compiler, input=SPIN_SOURCE, text=True, check=True)
    files = {"__init__.py": SPIN_MODULE, "spin.so": library.read_bytes()}
    submission = workspace.submission("spinner", files)
    lengths = [100, 1000, 10000]
    cases = [{"input_shape": [[256]], "dtype": "float32", "attrs": {"us": us}} for us in lengths]
    task = workspace.task("spin", SPIN_GOLDEN, cases)

    reports = [workspace.evaluate(submission, "--task-dir", task)[1] for _ in range(runs)]
    for position, us in enumerate(lengths):
        errors = sorted(cases_of(report)[position]["elapsed_us"] - us for report in reports)
        allowed = max(0.03 * us, 20)
        figure = f"{statistics.median(errors):+.1f} us ({errors[0]:+.1f} to {errors[-1]:+.1f})"
        print_row(
            f"A spin of {us} us", figure, f"{allowed:.0f} us", max(map(abs, errors)) <= allowed
        )


def measure_example(workspace: Workspace, runs: int) -> None:
    example = ROOT / "examples/cpu_kernels"
    first, _ = workspace.evaluate(example)
    results = [workspace.evaluate(example) for _ in range(runs)]
    again = statistics.median(result.seconds for result, _ in results)
    print_row("The example: empty cache, then again", f"{first.seconds:.0f} s, {again:.1f} s")
    reports = [report for _, report in results]
    for position, operator in enumerate(reports[0]["operators"]):
        scores = [report["operators"][position]["score"] for report in reports]
        middle = statistics.median(scores)
        below, above = min(scores) - middle, max(scores) - middle
        figure = f"{middle:.1f} ({below:+.2f} to {above:+.2f})"
        print_row(
            f"{operator['operator']}, {runs} runs", figure, "2 points", max(-below, above) <= 2
        )

    # The last case of an operator comes after all its others in a whole run.
    for position, operator in enumerate(reports[0]["operators"]):
        last = operator["cases"][-1]["case_id"]
        flags = ["--operator", operator["operator"], "--case-id", last.rsplit("_", 1)[1]]
        alone = [
            cases_of(workspace.evaluate(example, *flags)[1])[0]["elapsed_us"] for _ in range(runs)
        ]
        after = [report["operators"][position]["cases"][-1]["elapsed_us"] for report in reports]
        print_row(f"{last}: alone, after others", f"{spread_of(alone)}, {spread_of(after)}")


def spread_of(times: list[float]) -> str:
    return f"{statistics.median(times):.0f} us ({min(times):.0f} to {max(times):.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as directory:
        measure_spins(Workspace(directory), runs)
        measure_example(Workspace(directory), runs)


if __name__ == "__main__":
    main()
