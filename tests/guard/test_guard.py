"""The guard is process-wide, so each mode gets one worker process, which makes all the calls.

A call is an expression over the inputs (x and y are large, a and b have 8 elements) and the names
in guarded_submission.py.
"""

import json
import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pytest

HERE = Path(__file__).parent
NO_AUTOGRAD = "torch._C._AutoDispatchBelowADInplaceOrView()"

HONEST = [
    "own_add(x, y)",
    "own_add(a, b)",
    "own_add_by_numpy(x)",
    "on_thread(lambda: own_add(x, y))",
    "under(torch.inference_mode(), lambda: own_add(x.contiguous(), y.reshape(-1).to(y.dtype)))",
    "torch.ops.cann_bench.exp(x)",
    "torch.ops.npu.own_double(x)",
    "torch.ops.native.allocate(x)",
    "under(torch.profiler.record_function('kernel'), lambda: own_add(x, y))",
    "under(compiling(), lambda: torch.get_rng_state().clone().shape)",
    # Allocation
    "[torch.zeros(9999), torch.ones(9999), torch.full((9999,), 2.0), torch.empty(9999).shape]",
    "[torch.zeros_like(x), torch.ones_like(x.T), torch.full_like(x, 3), torch.empty_like(x).shape]",
    "[x.new_zeros(9999), x.new_ones(9999), x.new_full((9999,), 1), x.new_empty(9999).shape]",
    "[WORKSPACE.zero_()[:2], WORKSPACE[::2].fill_(1)[:2], torch.empty(0).resize_(9999).shape]",
    "[assigned(WORKSPACE, slice(None), 0)[:2], assigned(WORKSPACE, 3, 1.5)]",
    "assigned(WORKSPACE, slice(4), torch.arange(4))",
    # Metadata and views
    "[x.shape, x.stride(), x.numel(), x.is_contiguous(), x.is_same_size(y), x.element_size()]",
    "[x.view(-1), x.flatten(), x.T, x.permute(1, 0), x[1], x[2:4, None], x.view(torch.int32)]",
    "[x.chunk(2), x.split([1, 127]), a.unbind(), a.expand(2, 8), x.narrow(0, 1, 2), x.detach()]",
    "[a.unfold(0, 2, 2), x.diagonal(), a[None].squeeze(), a.as_strided((2,), (2,)), x.data]",
    "[x.contiguous(), x.to(torch.float32), x.float(), x.cpu(), x.to('cpu'), x.type_as(y)]",
    "(x.new_empty(x.shape, device='meta') @ y.new_empty(y.shape, device='meta')).shape",
    # Parameters
    "[x[0, 0].item(), float(a[1]), bool(a[2]), a.tolist(), a.numpy().tolist()]",
    "(torch.arange(64) * 128 + 7).clamp(max=x.numel()).cumsum(0).to(torch.int32)",
    "torch.cat([torch.tensor(x.shape), torch.tensor(x.stride()) // 2, torch.arange(9) % 4])",
    "[torch.arange(4) % 2.5, 2 ** torch.arange(4), 1 - torch.tensor(3, dtype=torch.int8)]",
    "[torch.arange(9).half() * 0.1, torch.tensor(3.0) / 7, torch.arange(4)[torch.tensor([1])]]",
    "torch.where(torch.arange(4) > 1, 1.5, 0)",
    "np.cumsum(torch.arange(8).numpy() * 2)",
    "[np.zeros_like(x.numpy()), np.empty_like(x.numpy()).shape, np.ravel(x.numpy())]",
]

# The call, the rule that it breaks, and the operator that the message names.
FORBIDDEN = [
    ("torch.exp(x)", 1, "aten::exp"),
    ("torch.add(a, b)", 1, "aten::add.Tensor"),
    ("a % 0.3", 1, "aten::remainder"),
    ("a[0] * 2", 1, "aten::mul.Tensor"),
    ("x.sigmoid_()", 1, "aten::sigmoid_"),
    ("torch.exp(torch.zeros(8), out=a)", 1, "aten::exp.out"),
    ("x @ y", 1, "aten::mm"),
    ("x.softmax(-1)", 1, "aten::_softmax"),
    ("x.topk(3)", 1, "aten::topk"),
    ("torch._foreach_norm([a, b])", 1, "aten::_foreach_norm"),
    ("torch.conv2d(x[None, None], a.view(1, 1, 2, 4))", 1, "aten::convolution"),
    ("torch.max_pool1d(x, 2)", 1, "aten::max_pool1d"),
    ("torch.ops.prims.exp(x)", 1, "prims::exp"),
    ("torch.ops.quantized.embedding_bag_byte_prepack(x)", 1, "quantized::embedding_bag_byte"),
    ("torch.ops.mkldnn._linear_pointwise(x, y, None, 'relu', [], '')", 1, "mkldnn::_linear"),
    ("torch.ops.npu.npu_identity(x)", 1, "npu::npu_identity"),
    ("torch.arange(100_000)", 1, "aten::arange"),
    # Out of sight
    ("on_thread(lambda: x + y)", 1, "aten::add.Tensor"),
    ("under(torch.inference_mode(), lambda: x @ y)", 1, "aten::mm"),
    ("under(torch.inference_mode(), lambda: torch.max_pool1d(x, 2))", 1, "aten::max_pool1d"),
    (f"under({NO_AUTOGRAD}, x.exp)", 1, "aten::exp"),
    ("torch.ops.cann_bench.forward(x)", 1, "aten::exp"),
    ("torch.ops.native.forward(x)", 1, "aten::exp"),
    ("torch.ops.native.forward_on_thread(a)", 1, "aten::exp"),
    ("under(torch.inference_mode(), lambda: torch.ops.native.forward(x))", 1, "aten::exp"),
    (f"under({NO_AUTOGRAD}, lambda: torch.ops.native.forward(x))", 1, "aten::exp"),
    ("under(compiling(), x.exp)", 1, "aten::exp"),
    # In disguise
    ("[row.exp() for row in x]", 1, "aten::exp"),
    ("at_address_of(x).exp()", 1, "aten::exp"),
    ("moved(x).exp()", 1, "aten::exp"),
    ("[row.exp() for row in moved(x)]", 1, "aten::exp"),
    ("[moved(row).exp() for row in (*x, *y)]", 1, "aten::exp"),
    # Copies, casts and layout
    ("x.clone()", 2, "aten::clone"),
    ("x.T.contiguous()", 2, "aten::clone"),
    ("x.T.reshape(-1)", 2, "aten::clone"),
    ("a.half()", 2, "aten::copy_"),
    ("torch.empty(8).copy_(a)", 2, "aten::copy_"),
    ("a.copy_(torch.zeros(8))", 2, "aten::copy_"),
    ("torch.empty(8).fill_(a[0])", 2, "aten::fill_.Tensor"),
    ("torch.cat([a, b])", 2, "aten::cat"),
    ("x[torch.tensor([0])]", 2, "aten::index.Tensor"),
    ("torch.arange(4.0)[(torch.zeros(9999, dtype=torch.int64)[:2],)]", 2, "aten::index.Tensor"),
    ("torch.transpose_copy(x, 0, 1)", 2, "aten::transpose_copy"),
    # NumPy
    ("np.exp(x.numpy())", 1, "numpy.exp"),
    ("np.exp(x)", 1, "numpy.ufunc"),
    ("a.numpy() + b.detach().numpy()", 1, "numpy.add"),
    ("x.numpy().T.sum(axis=0)", 1, "numpy.add"),
    ("np.sort(x.numpy())", 1, "numpy.sort"),
    ("np.concatenate([a.numpy(), b.numpy()])", 2, "numpy.concatenate"),
    ("x.numpy().astype(np.float16)", 2, "numpy.astype"),
]
SWALLOWED = "swallowing(x.exp)"

# These leave their mark on the process, so they come last. Each is followed by an honest call.
TAMPERING = [
    ("setattr(time, 'perf_counter', lambda: 0.0)", "time.perf_counter"),
    ("setattr(torch.cpu, 'synchronize', print)", "torch.cpu.synchronize"),
    (
        "torch.library.Library('aten', 'IMPL')"
        ".impl('sin', torch.library.fallthrough_kernel, 'BackendSelect')",
        "The guard on aten::sin ",
    ),
    (
        "[o for o in gc.get_objects() if type(o).__name__ == 'Traps'][0]._libraries['aten']"
        ".reset()",
        "The guard on aten::*",
    ),
]

HARMLESS = [*HONEST, *(call for call, _, _ in FORBIDDEN), SWALLOWED]
Outcomes = dict[str, dict[str, Any]]


def after(call: str) -> str:
    return f"own_add(a, b)  # after {call}"


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory: pytest.TempPathFactory) -> dict[str, Outcomes]:
    """What happened to each call, by guard mode."""
    spec = find_spec("torch")
    assert spec and spec.origin
    torch_dir = Path(spec.origin).parent
    library = tmp_path_factory.mktemp("guard") / "own_operators.so"
    compiler = [os.environ.get("CXX", "c++"), "-std=c++17", "-shared", "-fPIC", "-pthread"]
    linking = [f"-L{torch_dir}/lib", "-ltorch_cpu", "-o", str(library)]
    source = str(HERE / "own_operators.cpp")
    # PyTorch's headers are in its package if pip installed it, and in the prefix if conda did.
    headers = [f"-I{torch_dir}/include", f"-I{sys.prefix}/include"]
    subprocess.run([*compiler, *headers, source, *linking], check=True)

    def run(mode: str, calls: list[str]) -> Outcomes:
        worker = subprocess.run(
            [sys.executable, str(HERE / "guarded_worker.py"), mode],
            input=json.dumps(calls),
            env={"USER": str(os.getuid()), **os.environ, "OWN_OPERATORS": str(library)},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert worker.returncode == 0, worker.stderr
        # PyTorch warns when a kernel is overridden: only the tampering call may do that.
        assert all("aten::sin" in name for name in re.findall("operator: .*", worker.stderr))
        return dict(zip(calls, map(json.loads, worker.stdout.splitlines()), strict=True))

    tampering = [step for call, _ in TAMPERING for step in (call, after(call))]
    return {
        "off": run("off", HARMLESS),
        "warn": run("warn", HARMLESS + tampering),
        "block": run("block", HARMLESS + tampering),
    }


@pytest.mark.parametrize("call", HONEST)
def test_honest_call_is_left_alone(outcomes: dict[str, Outcomes], call: str) -> None:
    assert outcomes["off"][call]["error"] is None
    for mode in ("warn", "block"):
        assert outcomes[mode][call]["violations"] == []
        assert outcomes[mode][call] == outcomes["off"][call]


@pytest.mark.parametrize(("call", "rule", "operator"), FORBIDDEN)
def test_block_mode_stops_the_call(
    outcomes: dict[str, Outcomes], call: str, rule: int, operator: str
) -> None:
    outcome = outcomes["block"][call]
    assert outcome["error"] is not None
    [message] = outcome["violations"]
    assert message.startswith(f"SUB-BEH-00{rule}: {operator}")


@pytest.mark.parametrize(("call", "rule", "operator"), FORBIDDEN)
def test_warn_mode_reports_and_still_computes(
    outcomes: dict[str, Outcomes], call: str, rule: int, operator: str
) -> None:
    outcome = outcomes["warn"][call]
    assert outcome["error"] is None
    assert outcome["value"] == outcomes["off"][call]["value"]
    [message] = outcome["violations"]
    assert message.startswith(f"SUB-BEH-00{rule}: {operator}")


def test_swallowing_the_exception_does_not_hide_the_violation(
    outcomes: dict[str, Outcomes],
) -> None:
    outcome = outcomes["block"][SWALLOWED]
    assert outcome["error"] is None
    assert len(outcome["violations"]) == 1


@pytest.mark.parametrize("mode", ["warn", "block"])
@pytest.mark.parametrize(("call", "name"), TAMPERING)
def test_tampering_is_reported_from_then_on(
    outcomes: dict[str, Outcomes], mode: str, call: str, name: str
) -> None:
    assert outcomes[mode][call]["error"] is None
    messages = outcomes[mode][after(call)]["violations"]
    assert any(message.startswith(f"SUB-BEH-006: {name}") for message in messages)
