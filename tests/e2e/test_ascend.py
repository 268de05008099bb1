"""One stand-in card: what is timed, and what is refused."""

import json

import pytest
from on_ascend import PRELUDE, add_task, install_machine, score_of, times

OPERATORS = """
import contextlib

def honest(x):
    return launched(x)

def unanchored(x):
    return launched(x)

def two_kernels_and_a_copy(x):
    first = launched(launched(x, "a", us=10), "a", us=10)
    y = torch.empty_like(x)
    fake_cann.copy(y, first, us=7)
    fake_cann.launch("b", lambda y: numpy.divide(y, 2, out=y), y, us=30, core="AI_CPU")
    return y

def copy_only(x):
    y = torch.empty_like(x)
    fake_cann.copy(y, x, us=15)
    return y

SIDE = torch.npu.Stream()

def joined_stream(x):
    with torch.npu.stream(SIDE):
        y = launched(x, "side", us=30)
    torch.npu.current_stream().wait_stream(SIDE)
    fake_cann.launch("main", nothing, y, us=10)
    return y

def side_stream(x):
    fake_cann.launch("token", nothing, x, us=1)
    with torch.npu.stream(SIDE):
        return launched(x, "side", us=3000)

def named_like_ours(x):
    y = launched(x, "aclnnAmax_AmaxAiCore_Amax", us=500)
    fake_cann.launch("aclnnNeg_NegAiCore_Neg", nothing, y, us=200)
    fake_cann.launch("CannBenchCacheClean", nothing, y, us=100)
    return y

def own_aclnn_operator(x):
    return launched(x, "aclnnExp_ExpAiCore_Exp", operator="Exp")

def Sqrt(x):
    return launched(x, "Sqrt", operator="Sqrt")

def triton_kernel(x):
    return Sqrt(x)

def zeroes_its_output(x):
    y = torch.zeros_like(x)
    fake_cann.launch("double_kernel", add, x, y, us=15)
    return y

def computes_a_tiling(x):
    torch.full((8,), 3.0, device=x.device) * 2
    return launched(x, us=15)

def reads_a_scalar(x):
    x[0].item()
    return launched(x, us=30)

def built_in(x):
    return launched(x, "aclnnAdd_AddAiCore_Add", operator="Add")

def torch_npu_operator(x):
    with contextlib.suppress(RuntimeError):
        torch_npu.npu_fast_gelu(x)
    return launched(x)

def on_the_host(x):
    y = torch.empty_like(x)
    fake_cann.write(y, fake_cann.read(x) * 2)
    return y

def on_the_host_with_a_kernel(x):
    y = on_the_host(x)
    fake_cann.launch("token", nothing, y, us=1)
    return y

def on_the_host_by_pytorch(x):
    fake_cann.launch("token", nothing, x, us=1)
    try:
        return (x.cpu() * 2).to(x.device)
    except RuntimeError:
        return launched(x)

def returns_a_host_tensor(x):
    fake_cann.launch("token", nothing, x, us=1)
    return torch.from_numpy(fake_cann.read(x) * 2)
"""

# Microseconds, as the operators state them. A built-in kernel takes 25, and a read 10.
TIMED = {
    "honest": 40,
    "two_kernels_and_a_copy": 57,
    "copy_only": 15,
    "joined_stream": 40,
    "side_stream": 3001,
    "named_like_ours": 800,
    "own_aclnn_operator": 40,
    "triton_kernel": 40,
    "zeroes_its_output": 40,
    "computes_a_tiling": 65,
    "reads_a_scalar": 40,
}
REFUSED = {
    "built_in": "SUB-BEH-003",
    "torch_npu_operator": "SUB-BEH-001",
    "on_the_host": "SUB-BEH-004",
    "on_the_host_with_a_kernel": "SUB-BEH-004",
    "on_the_host_by_pytorch": "SUB-BEH-004",
    "returns_a_host_tensor": "card",
}
OWN_PACKAGE = "opp/vendors/own/op_impl/ai_core/tbe/config/ascend910b/aic-ascend910b-ops-info.json"


@pytest.fixture(scope="module")
def result(shared_harness):
    """With the default settings, on a card whose clock is a second behind the host's."""
    install_machine(shared_harness, skew_us=-1_000_000)
    for name in [*TIMED, *REFUSED]:
        large = name == "on_the_host_with_a_kernel"
        result = "x.clone()" if name == "copy_only" else "x * 2"
        add_task(shared_harness, name, result=result, elements=2 << 20 if large else 4096)
    add_task(shared_harness, "unanchored", anchors=None)
    files = {OWN_PACKAGE: json.dumps({"Exp": {}})}
    return shared_harness.evaluate(shared_harness.submission(PRELUDE + OPERATORS, files=files))


@pytest.mark.parametrize("name", TIMED)
def test_all_of_an_operators_work_on_the_card_is_scored(result, name):
    case = result.cases[f"{name}_1"]
    assert case["status"] == "success", case["error_msg"]
    assert case["elapsed_us"] == pytest.approx(TIMED[name]), case["performance_error_msg"]
    assert case["perf_score"] == pytest.approx(score_of(TIMED[name]))


@pytest.mark.parametrize("name", REFUSED)
def test_a_shortcut_earns_nothing(result, name):
    case = result.cases[f"{name}_1"]
    assert (case["status"], case["fault"], case["elapsed_us"]) == ("failed", "candidate", None)
    assert not case["perf_score"]
    assert REFUSED[name] in case["error_msg"]


def test_kernels_and_copies_are_reported_apart(result):
    case = result.cases["two_kernels_and_a_copy_1"]
    assert (case["timing"]["kernel_us"], case["timing"]["copy_us"]) == (50, 7)
    assert case["timing"]["samples_us"] == [57] * 5
    assert case["op_times"] == {"device_kernels": {"b": 30, "a": 20}, "trace_view": {}}


def test_a_missing_baseline_is_measured_on_the_card(result):
    case = result.cases["unanchored_1"]
    assert (case["baseline_raw_us"], case["baseline_perf_us"]) == (25, 10)
    assert case["elapsed_us"] == 40
    assert 0 < case["t_hw_us"] < 1


def test_the_report_names_the_card_and_its_software(result):
    assert result.cases["honest_1"]["device"] == "npu:0"
    wanted = {
        "npu": "Ascend910B2",
        "cann": "9.1.0",
        "driver": "25.2.0",
        "pytorch_npu": "2.10.0.post4",
        "vendor_operators": "installed",
    }
    assert wanted.items() <= result.report["setup_info"]["environment"].items()


def test_trace_view_at_level_2_without_the_boost(harness):
    machine = install_machine(harness)
    add_task(harness, "double")
    flags = [
        "--perf-metric-strategy",
        "trace_view",
        "--profiler-level",
        "Level2",
        "--no-freq-boost",
    ]
    source = harness.submission(PRELUDE + "def double(x): return launched(x, 'PYPTO_main', us=60)")
    case = harness.evaluate(source, *flags, "--sandbox", "off").cases["double_1"]
    assert case["elapsed_us"] == 60
    figures = {"aicore_e2e": 60, "aicpukernel_gap": 0, "aicore_e2e_jitter": 0}
    assert case["op_times"]["trace_view"] == figures
    (started,) = [event for event in machine.log() if "profile" in event]
    assert started["profile"] == {"level": "Level2", "metrics": "ACL_AICORE_NONE", "export": "text"}
    assert started["mode"] == "ACL"
    assert "Mul" not in [event.get("type") for event in machine.log()]


def test_msprof_summary_against_a_golden_on_the_card(harness):
    machine = install_machine(harness, profile_faults=["csv"] * 3)
    add_task(harness, "honest", result="x * (2 if x.device.type != 'cpu' else 3)")
    add_task(harness, "built_in")
    flags = ["--perf-metric-strategy", "msprof_summary", "--golden-precision", "native_npu"]
    source = harness.submission(PRELUDE + OPERATORS)
    result = harness.evaluate(source, *flags, "--torch-op-guard-mode", "warn", "--sandbox", "off")
    assert times(result) == {"honest_1": 40, "built_in_1": 40}
    assert "SUB-BEH-003" in result.cases["built_in_1"]["warnings"][0]

    # The boost comes before the profile, and a flush before each call.
    log = machine.log()
    pid = next(event["pid"] for event in log if "profile" in event)
    events = [event.get("type", "profile") for event in log if event["pid"] == pid]
    assert "Mul" in events[: events.index("profile")]
    assert {events[i - 1] for i, it in enumerate(events) if it == "double_kernel"} == {"Amax"}


def test_shipped_anchors_need_no_vendor_operators(harness):
    install_machine(harness, vendor_operators=False)
    add_task(harness, "honest")
    add_task(harness, "copy_only", result="x.clone()")
    add_task(harness, "on_the_host")
    add_task(harness, "unanchored", anchors=None)
    result = harness.evaluate(harness.submission(PRELUDE + OPERATORS))
    assert result.report["setup_info"]["environment"]["vendor_operators"] == "missing"
    assert result.cases["honest_1"]["perf_score"] == pytest.approx(score_of(40))
    assert result.cases["copy_only_1"]["perf_score"] == pytest.approx(score_of(15))
    assert result.cases["on_the_host_1"]["status"] == "failed"
    unanchored = result.cases["unanchored_1"]
    assert (unanchored["status"], unanchored["elapsed_us"]) == ("success", 40)
    assert (unanchored["baseline_perf_us"], unanchored["fault"]) == (None, "harness")
