"""The guard on a card's tensors. As in tests/guard, x and y are large, and a and b are small."""

import json
import subprocess
import sys

import pytest
from harness import ROOT
from on_ascend import install_machine

HONEST = [
    "own_add(x, y)",
    "torch.ops.cann_bench.exp(x)",
    "[torch.zeros_like(x), x.new_full((9999,), 1), torch.ones(9999, device=x.device)]",
    "[x.T, x[1], x.view(torch.int32), x.to(x.dtype), x.to(x.device), x.reshape(-1)]",
    "torch.ops.aten.contiguous(x)",
    "torch.inference_mode()(lambda: x.to(torch.float32))()",
    "torch_npu.get_npu_format(x)",
    "[x[0, 0].item(), float(a[1]), a.tolist(), b.cpu().tolist(), x[3].tolist()]",
    "torch.tensor([1, 2, 3]).to(x.device)",
    "torch.tensor([1, 2, 3], device=x.device) * 2",
    "[torch.tensor(3).item() for _ in range(2000)]",
    # As importing torch_npu.contrib.transfer_to_npu does.
    "setattr(torch.cuda, 'synchronize', torch.npu.synchronize)",
    "setattr(torch.profiler, 'profile', torch_npu.profiler.profile)",
]

FORBIDDEN = [
    ("x + y", 1, "aten::add.Tensor"),
    ("a.exp()", 1, "aten::exp"),
    ("torch.inference_mode()(lambda: x @ y)()", 1, "aten::mm"),
    ("torch_npu.npu_fast_gelu(x)", 1, "npu::npu_fast_gelu"),
    ("torch.ops.npu.npu_composite(x)", 1, "npu::npu_composite"),
    ("torch.ops.cann_bench.forward(x)", 1, "npu::npu_fast_gelu"),
    ("a.cpu() * 2", 1, "aten::mul.Tensor"),
    ("np.exp(a.cpu().numpy())", 1, "numpy.exp"),
    ("x.T.contiguous()", 2, "aten::clone"),
    ("x.to(torch.float16)", 2, "aten::copy_"),
    ("torch_npu.copy_memory_(torch.empty_like(x), x)", 2, "npu::copy_memory_"),
    ("torch.ones(9999).to(x.device)", 2, "aten::copy_"),
    ("x.cpu()", 4, "aten::copy_"),
    ("x.tolist()", 4, "aten::copy_"),
    ("torch.empty(128, 128).copy_(own_add(x, y))", 4, "aten::copy_"),
    ("[row.tolist() for row in x[:9]]", 4, "aten::copy_"),
    ("[it.item() for it in x.view(-1)[:1025]]", 4, "aten::_local_scalar_dense"),
]
TAMPERING = "setattr(torch.npu, 'synchronize', print)"


@pytest.fixture(scope="module")
def outcomes(shared_harness):
    install_machine(shared_harness)
    calls = [*HONEST, *(call for call, _, _ in FORBIDDEN), TAMPERING, "None"]
    worker = subprocess.run(
        [sys.executable, ROOT / "tests/guard/guarded_worker.py", "block", "npu:0"],
        input=json.dumps(calls),
        env=shared_harness.environment,
        capture_output=True,
        text=True,
    )
    assert (worker.returncode, worker.stderr) == (0, "")
    return dict(zip(calls, map(json.loads, worker.stdout.splitlines()), strict=True))


@pytest.mark.parametrize("call", HONEST)
def test_an_honest_call_is_left_alone(outcomes, call):
    assert (outcomes[call]["error"], outcomes[call]["violations"]) == (None, [])


@pytest.mark.parametrize(("call", "rule", "operator"), FORBIDDEN)
def test_a_forbidden_call_is_stopped(outcomes, call, rule, operator):
    assert outcomes[call]["error"] is not None
    [message] = outcomes[call]["violations"]
    assert message.startswith(f"SUB-BEH-00{rule}: {operator}")


def test_replacing_the_synchronisation_is_reported(outcomes):
    [message] = outcomes["None"]["violations"]
    assert message.startswith("SUB-BEH-006: torch.npu.synchronize")
