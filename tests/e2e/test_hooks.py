"""The four hooks, and which function computes the truth in which precision."""

import pytest
from operators import Operator, Spy, assert_outcome, named, submit

SORTED = """
def op(x: Tensor, k: int = 3): return x.topk(k).values, -x
def get_output(values, other, k, **rest): return values.sort().values[:k]
"""
TWO = named("values", "other")

HOOKS = {
    "remade": Operator(
        """
        def get_input(a, b, scale, skip2_exist, **rest):
            assert (a.dtype, b, scale, skip2_exist) == (torch.float16, None, 1e-3, True)
            return a.float().view(8, 8).t(), [torch.arange(8)], None
        def op(x: Tensor, at: list[Tensor], c: Tensor | None, d: Tensor | None, scale: float):
            assert (x.dtype, at[0].dtype) == (torch.float64, torch.int64)
            assert (c, d, scale) == (None, None, 1e-3)
            return x[at[0]] * 2
        def op_bench(x, at, c, d, scale): return x[at[0]] * 2
        """,
        "def op(x, at, c, d, scale): return x[at[0]] * 2",
        cases=[{"dtype": "float16", "attrs": {"scale": "1e-3"}}],
        inputs=named("a", "b"),
    ),
    "mutating": Operator(
        """
        def get_input(x): return [x.add_(5)]
        def op(x: Tensor): return x.mul_(2).clone()
        def get_output(y): return y.neg_()
        """,
        "def op(x): assert 4 <= x.min() <= x.max() <= 6; return x.mul_(2).clone()",
    ),
    "oracle": Operator(
        "def op(x: Tensor): return x * 3\ndef op_oracle(x): return x * 2", "def op(x): return x * 2"
    ),
    "integer_oracle": Operator(
        "def op(x: Tensor): return x * 3\ndef op_oracle(x): return x * 2",
        "def op(x): return x * 2",
        cases=[{"dtype": "int32"}],
    ),
    "native_code": Operator(
        """
        import ctypes
        def op(x: Tensor):
            y = torch.empty(x.shape, dtype=x.dtype)
            ctypes.memmove(y.data_ptr(), x.data_ptr(), x.nbytes)
            return y
        """
    ),
    "excused_by_bench": Operator(
        """
        def op(x: Tensor): return x * 2
        def op_bench(x): return torch.cat([x[:1] * 2.02, x[1:] * 2])
        """,
        "def op(x): return torch.cat([x[:1] * 2.02, x[1:] * 2])",
        cases=[{"value_range": [1, 2]}],
    ),
    "not_excused": Operator(
        candidate="def op(x): return torch.cat([x[:1] * 2.02, x[1:] * 2])",
        cases=[{"value_range": [1, 2]}],
        says="output y",
    ),
    "any_order": Operator(
        SORTED, "def op(x, k): return x.topk(k).values.flip(0), x * 0", outputs=TWO
    ),
    "wrong_values": Operator(
        SORTED, "def op(x, k): return x.topk(k).values + 1, -x", outputs=TWO, says="output"
    ),
    "none_for_the_hook": Operator(SORTED, "def op(x, k): pass", outputs=TWO, says="output"),
    "shifted_for_the_hook": Operator(
        SORTED, "def op(x, k): return None, x.topk(k).values, -x", outputs=TWO, says="output"
    ),
}

FAULTY = {
    "input_raises": "def get_input(x): raise ValueError",
    "input_is_none": "def get_input(x): pass",
    "output_raises": "def get_output(y): raise ValueError",
    "oracle_raises": "def op_oracle(x): raise ValueError",
    "bench_raises": "def op_bench(x): raise ValueError",
}


@pytest.fixture(scope="module")
def run(shared_harness):
    spy = Spy(shared_harness)
    table = {name: Operator(Operator().golden + "\n" + hook) for name, hook in FAULTY.items()}
    for name, factor in [("right", 2), ("wrong", 3)]:
        golden = spy.code + f"def op(x: Tensor): note({name!r}, x); return x * 2"
        table[name] = Operator(golden, f"def op(x): return x * {factor}")
    result = shared_harness.check(submit(shared_harness, HOOKS | table))
    return result, spy.take()


@pytest.mark.parametrize("name", HOOKS)
def test_hook(run, name):
    assert_outcome(run[0], name, HOOKS[name].says)


@pytest.mark.parametrize("name", FAULTY)
def test_a_failing_hook_is_the_tasks_fault(run, name):
    assert_outcome(run[0], name, "None" if name == "input_is_none" else "ValueError", fault="task")


def test_the_native_result_is_computed_only_when_needed(run):
    dtypes = {name: [dtype for dtype, _ in calls] for name, calls in run[1].items()}
    assert dtypes == {"right": ["float64"], "wrong": ["float64", "float32"]}


@pytest.mark.parametrize("precision", ["native_cpu", "native_npu"])
def test_a_native_truth_has_the_cases_dtype(harness, precision):
    golden = "def op(x: Tensor): return x * x.element_size()"
    result = harness.check(
        submit(harness, {"a": Operator(golden)}), "--golden-precision", precision
    )
    assert result.status == 0, result.stdout
    assert result.report["settings"]["golden_precision"] == precision
