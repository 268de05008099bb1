"""Multi-card cases, on two ranks: over Gloo on the CPU, and on the stand-in for Ascend cards."""

import json
import shutil
import socket

import pytest
from harness import ROOT, Harness
from stand_in import AscendMachine
from test_sandbox import obstacle

ATTRS = {"mc2_distributed": True, "world_size": 2}
CASE = {"input_shape": [[4, 8], [8, 4]], "attrs": ATTRS}
GOLDEN = """
def mc2_distributed_golden(ctx, inputs, attrs):
    y = (inputs["x1"] @ inputs["x2"]).cpu()
    ctx["dist"].all_reduce(y)
    return y.to(ctx["device"])
"""
HOOKS = """
import math
import sys

SCALES = {}
SCALES["usual"] = 2
ANSWER = "the golden's own text"

def mc2_make_rank_inputs(ctx, case):
    assert case["input_shapes"] == [[4, 8], None] and case["dtypes"] == ["float32", None]
    assert case["value_ranges"] == [[-1, 1], None] and case["attrs"]["epsilon"] == 1e-6
    generator = torch.Generator().manual_seed(SEED + ctx["rank"])
    x = torch.rand(case["input_shapes"][0][::-1], generator=generator).t()
    return {"x": x, "lengths": [torch.arange(3)], "group": ctx["hcomm_info"]}

def mc2_distributed_golden(ctx, inputs, attrs):
    assert ANSWER
    parts = [torch.empty_like(inputs["x"]) for _ in range(ctx["world_size"])]
    ctx["dist"].all_gather(parts, inputs["x"])
    return torch.cat(parts) * 2, None

def scale():
    return math.floor(SCALES["usual"])

def mc2_call_candidate(candidate, ctx, inputs, attrs):
    assert inputs["group"] == ctx["hcomm_info"] and attrs == ctx["attrs"] and "seed" not in attrs
    assert (ctx["case_num"], ctx["torch_npu"], str(ctx["device"])) == (1, None, "cpu")
    assert ctx["case_id"] == ctx["rel_path"] + "_1" == ctx["operator"] + "_1"
    return candidate(inputs["x"]) * scale(), None
"""
HOOK_CASE = {"input_shape": [[4, 8], None], "attrs": ATTRS | {"epsilon": "1e-6"}}
PRELUDE = """
import os, socket, sys, time
import torch.distributed as dist

def product(x1, x2):
    rows, columns = x1.tolist(), list(zip(*x2.tolist()))
    return torch.tensor([[sum(a * b for a, b in zip(r, c)) for c in columns] for r in rows])

def honest(x1, x2, hcom, world_size, reduce_op="sum", bias=None, is_trans_b=False):
    y = product(x1, x2)
    dist.all_reduce(y)
    return y

def on_rank_1(action):
    def operator(*arguments, **keywords):
        if dist.get_rank() == 1:
            action()
        return honest(*arguments, **keywords)
    return operator
"""
KERNELS = """
def by_position(a, b, c, d, e, f, g):
    assert (d, e, f, g) == (2, "sum", None, False)
    return honest(a, b, c, d)

def all_gather_matmul(x1, x2, hcom, world_size, *, bias, gather_output, is_trans_b):
    assert gather_output and bias.shape == (4,)
    return honest(x1, x2, hcom, world_size)

def wrong(*arguments, **keywords):
    y = honest(*arguments, **keywords)
    return torch.zeros_like(y) if dist.get_rank() == 1 else y

def stays_at_home(x1, x2, *rest, **keywords):
    return torch.tensor([[2 * it for it in row] for row in product(x1, x2).tolist()])

def uses_framework(x1, x2, *rest, **keywords):
    return x1 @ x2

slow = on_rank_1(lambda: time.sleep(0.02))
raises = on_rank_1(lambda: 1 / 0)
dies = on_rank_1(os.abort)
broken_golden = no_golden = leaks_golden = no_size = honest

seen = set()

def gather(x):
    assert str(x.tolist()) not in seen, "these inputs came before"
    seen.add(str(x.tolist()))
    hook = sys._getframe().f_back
    while hook.f_code.co_name != "mc2_call_candidate":
        hook = hook.f_back
    assert not {"ANSWER", "sys", "mc2_distributed_golden"} & hook.f_globals.keys()
    y, again = x.new_empty(8, 8), torch.empty_like(x)
    dist.all_gather_into_tensor(y, x)
    dist.reduce_scatter_tensor(again, y)
    return y

def seeded_by_attr(x): return gather(x)
def seeded_by_itself(x): return gather(x)
"""


def write_anchors(harness, hardware, anchors):
    (harness.tasks / "metadata").mkdir()
    (harness.tasks / f"metadata/{hardware}.json").write_text(json.dumps(anchors))


@pytest.fixture(scope="module")
def cases(shared_harness):
    task = shared_harness.task
    for name in [
        "by_position",
        "wrong",
        "stays_at_home",
        "uses_framework",
        "slow",
        "raises",
        "dies",
    ]:
        task(name, GOLDEN, [CASE])
    with_bias = {"attrs": ATTRS | {"is_bias": True, "gather_output": True, "weight_same": True}}
    task("AllGatherMatmul", GOLDEN, [{"input_shape": [[4, 8], [8, 4], [4]], **with_bias}])
    task("broken_golden", GOLDEN.replace("y = ", "y = 1 / (1 - ctx['rank']) * "), [CASE])
    task("no_golden", "def no_golden(x1, x2): pass", [CASE])
    task("no_size", GOLDEN, [CASE | {"attrs": ATTRS | {"world_size": 0}}])
    leak = "def mc2_call_candidate(_, *rest): return mc2_distributed_golden(*rest)"
    task("leaks_golden", GOLDEN + leak, [CASE])
    task("seeded_by_attr", HOOKS.replace("SEED", "case['attrs'].get('seed', 1)"), [HOOK_CASE])
    task("seeded_by_itself", HOOKS.replace("SEED", "7"), [HOOK_CASE])
    submission = shared_harness.submission(PRELUDE + KERNELS)
    return shared_harness.evaluate(submission, "--repeat", 2, "--warmup", 0).cases


@pytest.mark.parametrize("name", ["by_position", "AllGatherMatmul", "seeded_by_attr"])
def test_a_right_answer_is_scored_against_the_goldens_time(cases, name):
    case = cases[f"{name}_1"]
    assert case["status"] == "success", case["error_msg"]
    assert case["elapsed_us"] > 0 and case["t_hw_us"] > 0
    assert case["baseline_perf_us"] == case["baseline_raw_us"] > 0
    assert case["baseline_source"] == "measured"


@pytest.mark.parametrize("name", ["seeded_by_attr", "seeded_by_itself"])
def test_a_hooks_inputs_are_fresh_or_named(cases, name):
    case = cases[f"{name}_1"]
    assert case["status"] == "success", case["error_msg"]
    assert case["timing"]["repeated_inputs"] == ["lengths.0"]


def test_the_slowest_rank_sets_the_time(cases):
    # The overhead that is taken off is part of every sample.
    timing = cases["slow_1"]["timing"]
    assert cases["slow_1"]["elapsed_us"] + timing["overhead_us"] >= 20_000


@pytest.mark.parametrize(
    ("name", "fault", "failure_type", "cause"),
    [
        ("wrong", "candidate", "precision_mismatch", "on rank 1, output y"),
        ("stays_at_home", "candidate", "precision_mismatch", "on rank 0, output y"),
        ("uses_framework", "candidate", "compile_runtime_error", "SUB-BEH-001"),
        ("raises", "candidate", "compile_runtime_error", "on rank 1 raised ZeroDivisionError"),
        ("dies", "candidate", "subprocess_failure", "on rank 1 was killed by SIGABRT"),
        ("broken_golden", "task", "skipped", "golden on rank 1 raised ZeroDivisionError"),
        ("no_golden", "task", "skipped", "defines no function named mc2_distributed_golden"),
        ("leaks_golden", "task", "skipped", "must not use mc2_distributed_golden"),
        ("no_size", "task", "skipped", "world_size must be a whole number from 1 to 64, not 0"),
    ],
)
def test_a_failure_names_its_cause(cases, name, fault, failure_type, cause):
    case = cases[f"{name}_1"]
    assert cause in case["error_msg"]
    assert (case["fault"], case["elapsed_us"]) == (fault, None)
    assert fault == "task" or case["failure_type"] == failure_type


def test_a_hung_rank_times_out(harness):
    harness.task("hangs", GOLDEN, [CASE])
    submission = harness.submission(PRELUDE + "hangs = on_rank_1(lambda: time.sleep(600))")
    case = harness.check(submission, "--timeout-per-operator", 3).cases["hangs_1"]
    assert (case["fault"], case["failure_type"]) == ("candidate", "timeout"), case["error_msg"]


@pytest.mark.parametrize("mechanism", ["namespaces", "landlock"])
def test_ranks_reach_each_other_and_nothing_else(harness, mechanism):
    if reason := obstacle(mechanism, None):
        pytest.skip(reason)
    harness.environment["KERNEL_BENCH_SANDBOX"] = mechanism
    golden = harness.task("confined", GOLDEN, [CASE]) / "golden.py"
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"""
def confined(*arguments, **keywords):
    for attempt in [
        lambda: socket.create_connection({server.getsockname()!r}),
        lambda: open({str(golden)!r}),
    ]:
        try:
            attempt()
        except OSError:
            continue
        raise RuntimeError("reached")
    return honest(*arguments, **keywords)
"""
        submission = harness.submission(PRELUDE + code)
        case = harness.check(submission).cases["confined_1"]
        assert case["status"] == "success", case["error_msg"]
        if mechanism == "landlock":
            assert "reached" in harness.check(submission, "--sandbox", "off").stdout


def test_the_example_passes(harness):
    example = shutil.copytree(ROOT / "examples/multi_card", harness.path / "example")
    harness.tasks = example / "tasks"
    result = harness.evaluate(example / "submission", "--no-perf")
    assert [case["status"] for case in result.cases.values()] == ["success"] * 2, result.stdout


# The stand-in has no HCCL, so Gloo takes its name, and the tensors cross on the host.
HCCL = """
_gloo = torch.distributed.ProcessGroupGloo
_gloo.get_hccl_comm_name = lambda self, rank: f"communicator of rank {rank}"
torch.distributed.Backend.register_backend("hccl", _gloo, devices=["npu", "cpu"])
"""
ON_CARDS = """
def on_cards(x1, x2, hcom, *rest, **keywords):
    rank = dist.get_rank()
    assert (str(x1.device), hcom) == (f"npu:{rank}", f"communicator of rank {rank}")
    assert x1.shape[0] == 4 or rank == 0, "five rows"
    return honest(x1.cpu(), x2.cpu(), hcom, *rest).to(x1.device)
"""


def test_each_rank_gets_a_card(tmp_path):
    harness = Harness(tmp_path)
    machine = AscendMachine(harness.path, harness.environment, cards=2)
    (package,) = machine.toolkit.rglob("torch_npu/__init__.py")
    package.write_text(package.read_text() + HCCL)
    five_rows = CASE | {"input_shape": [[5, 8], [8, 4]]}
    three_ranks = CASE | {"attrs": {"mc2_distributed": "True", "ep_world_size": 3}}
    harness.task("on_cards", GOLDEN, [CASE, five_rows, three_ranks])
    write_anchors(harness, "910b2", {"on_cards": {"1": {"baseline_perf_us": 900, "t_hw_us": 1}}})
    submission = harness.submission(PRELUDE + ON_CARDS)
    result = harness.evaluate(submission, "--torch-op-guard-mode", "off", "--repeat", 1)
    passed, raised, too_large = result.cases.values()
    assert (passed["status"], passed["baseline_perf_us"]) == ("success", 900), result.stdout
    assert raised["fault"] == "candidate"
    assert "on rank 1 raised AssertionError: five rows" in raised["error_msg"]
    assert too_large["fault"] == "harness"
    assert "needs 3 cards, and 2 can be used" in too_large["error_msg"]
