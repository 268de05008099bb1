"""The usual mistakes of a kernel's author, and whether the message leads to the fix."""

import subprocess
import zipfile

import pytest
from operators import Operator, assert_outcome, submit

DEFINES = "torch.library.define('cann_bench::inner', '(Tensor x) -> Tensor')\n"
LOADS = "def op(x): torch.ops.load_library(__file__.rpartition('/')[0] + '/k.so')"
MISTAKES = {
    "keyword": Operator(
        candidate="def op(input): ...", says="Fix: arguments are passed by keyword"
    ),
    "no_def": Operator(
        candidate="def op(x): return torch.ops.cann_bench.absent(x)",
        says="Fix: register the operator with a def()",
    ),
    "no_impl": Operator(
        candidate=DEFINES + "def op(x): return torch.ops.cann_bench.inner(x)",
        says="'CPU' backend.\nFix: give the operator an impl()",
    ),
    "undefined": Operator(
        candidate=LOADS, says="undefined symbol: mine::kernel(int)\nFix: it is declared but not"
    ),
    "crash": Operator(
        candidate="import ctypes\ndef op(x): ctypes.string_at(0)",
        says='first):\n  File "cann_bench/_crash.py", line 4 in op',
    ),
    "array": Operator(
        candidate="def op(x): return x.numpy()", says="is not a tensor, but of the type ndarray"
    ),
    "numbers": Operator(
        candidate="def op(x): return x.tolist()", says="returned 64 outputs, but must return 1; 64"
    ),
}


@pytest.fixture(scope="module")
def result(shared_harness):
    library = shared_harness.path / "k.so"
    code = "namespace mine { void kernel(int); } auto* pointer = &mine::kernel;"
    command = ["c++", "-shared", "-fPIC", "-x", "c++", "-", "-o", library]
    subprocess.run(command, input=code, text=True, check=True)
    source = submit(shared_harness, MISTAKES)
    with zipfile.ZipFile(next(source.glob("dist/*.whl")), "a") as wheel:
        wheel.write(library, "cann_bench/k.so")
    return shared_harness.check(source)


@pytest.mark.parametrize("name", MISTAKES)
def test_the_message_names_the_cause(result, name):
    assert_outcome(result, name, MISTAKES[name].says)
    assert "kernel_eval" not in result.cases[f"{name}_1"]["error_msg"]
