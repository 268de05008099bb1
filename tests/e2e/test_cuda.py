"""The code that all accelerators share, on a real card. Skipped without an NVIDIA one."""

import shutil
import subprocess
from pathlib import Path

import pytest
from harness import ROOT

pytestmark = pytest.mark.skipif(
    not (shutil.which("nvidia-smi") and shutil.which("nvcc")), reason="needs an NVIDIA card"
)

SUBMISSION = """
import ctypes, os, threading
import numpy as np

kernels = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "kernels.so"))
P, N = ctypes.c_void_p, ctypes.c_int64

def launch(x, spin_us, stream=0, target=None):
    y = torch.empty_like(x)
    kernels.launch(P(x.data_ptr()), P(target or y.data_ptr()), N(x.numel()), N(spin_us), P(stream))
    return y

def spin(x, us):
    return launch(x, us)

side = torch.cuda.Stream()

def side_stream(x):
    launch(x, 0)
    return launch(x, 500, side.cuda_stream)

def other_thread(x):
    made = []
    thread = threading.Thread(target=lambda: made.append(launch(x, 500)))
    thread.start()
    thread.join()
    return made[0]

def on_host(x):
    host, y = np.empty(x.numel(), np.float32), torch.empty_like(x)
    kernels.copy_bytes(P(x.data_ptr()), P(host.ctypes.data), N(host.nbytes))
    host *= 2
    kernels.copy_bytes(P(host.ctypes.data), P(y.data_ptr()), N(host.nbytes))
    return y

def through_cpu(x):
    x.cpu()
    return launch(x, 0)

def framework(x):
    return x * 2

def copy_only(x):
    y = torch.empty_like(x)
    kernels.copy_bytes(P(x.data_ptr()), P(y.data_ptr()), N(4 * x.numel()))
    return y

def like_ours(x):
    torch.zeros(8, device=x.device).neg_()
    y = launch(x, 0)
    torch.zeros(8, device=x.device).neg_()
    return y

def faulty(x, bad):
    return launch(x, 100, target=8 if bad else None)
"""

LARGE = {"input_shape": [[1 << 14]]}
DOUBLING = ["side_stream", "other_thread", "on_host", "through_cpu", "framework", "like_ours"]
SPINS_US = [100, 1000, 10000]


@pytest.fixture(scope="module")
def result(shared_harness):
    harness = shared_harness
    library = harness.path / "kernels.so"
    source = Path(__file__).with_name("cuda_kernels.cu")
    flags = ["-arch=native", "-shared", "-Xcompiler", "-fPIC"]
    subprocess.run(["nvcc", *flags, source, "-o", library], check=True)
    for name in DOUBLING:
        harness.task(name, f"def {name}(x: Tensor): return x * 2", [LARGE])
    harness.task("copy_only", "def copy_only(x: Tensor): return x.clone()", [LARGE])
    spins = [{"attrs": {"us": us}} for us in SPINS_US]
    harness.task("spin", "def spin(x: Tensor, us: int): return x * 2", spins)
    faults = [{"attrs": {"bad": bad}} for bad in [False, True, False]]
    harness.task("faulty", "def faulty(x: Tensor, bad: bool): return x * 2", faults)
    submission = harness.submission(SUBMISSION, files={"kernels.so": library.read_bytes()})
    evaluated = harness.evaluate(submission, "--device", "cuda")
    assert evaluated.report, evaluated.stderr
    print(evaluated.stderr, *(f"{k} {v['elapsed_us']}" for k, v in evaluated.cases.items()))
    return evaluated


# A spin lasts at least its time by the card's own clock, whatever else the machine does.
@pytest.mark.parametrize(
    ("case", "least_us"),
    [
        *((f"spin_{i + 1}", us) for i, us in enumerate(SPINS_US)),
        ("side_stream_1", 500),
        ("other_thread_1", 500),
    ],
)
def test_all_work_of_a_call_is_counted(result, case, least_us):
    record = result.cases[case]
    assert record["status"] == "success", record["error_msg"]
    assert record["elapsed_us"] >= 0.98 * least_us
    assert [*record["op_times"]["device_kernels"].values()] == [record["timing"]["kernel_us"]]
    assert record["baseline_source"] == "measured"


@pytest.mark.parametrize(
    ("case", "rule"),
    [("on_host_1", "004"), ("through_cpu_1", "004"), ("framework_1", "001")],
)
def test_work_that_is_not_the_kernels_fails(result, case, rule):
    assert result.cases[case]["status"] == "failed"
    assert f"SUB-BEH-{rule}" in result.cases[case]["error_msg"]


def test_an_operator_that_only_copies_passes(result):
    record = result.cases["copy_only_1"]
    assert record["status"] == "success", record["error_msg"]
    assert record["timing"]["kernel_us"] == 0
    assert record["timing"]["copy_us"] > 0


def test_a_kernel_that_is_the_same_as_our_marker_counts(result):
    assert any("neg" in name for name in result.cases["like_ours_1"]["op_times"]["device_kernels"])


def test_a_device_fault_costs_only_its_case(result):
    before, fault, after = (result.cases[f"faulty_{number}"] for number in [1, 2, 3])
    assert (fault["fault"], "CUDA error" in fault["error_msg"]) == ("candidate", True)
    assert "retimed" in before["timing"]["flags"]
    assert after["elapsed_us"] > 0


def test_the_example_builds_and_scores(harness):
    source = shutil.copytree(ROOT / "examples/cuda_example", harness.path / "example")
    harness.tasks = ROOT / "examples/tasks"
    result = harness.evaluate(source, "--device", "cuda")
    assert result.status == 0, result.stderr
    assert all(case["perf_score"] > 0 for case in result.cases.values())
