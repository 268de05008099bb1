"""The rules for a whole case: what may be returned, before and after values are compared."""

import pytest
from operators import Operator, assert_outcome, cases_of, named, submit


def returning(expression, golden="x * 2", **more):
    subclass = "class Sub(torch.Tensor): pass\n"
    return Operator(
        f"def op(x: Tensor, dim: int = -1): return {golden}",
        f"{subclass}def op(x, dim): return {expression}",
        **more,
    )


def listing(*dtypes):
    return [{"name": "y", "dtype": list(dtypes)}]


def unchecked(expression, **more):
    outputs = [{"name": "y"}, {"name": "scratch", "compare": False}]
    return returning(f"x * 2, {expression}", "x * 2, x * 3", outputs=outputs, **more)


def top_two(indices, **more):
    """Of 64 zeros and ones, so that there are ties."""
    rule = {"input": "x", "value_output": "values"}
    return returning(
        f"x.topk(2).values, {indices}",
        "x.topk(2)",
        cases=[{"dtype": "int32", "value_range": [0, 1]}],
        outputs=[{"name": "values"}, {"name": "at", "compare": False, "index_gather": rule}],
        **more,
    )


def arg_max(expression, **more):
    rule = {"input": "x", "value_reduce": "amax"}
    outputs = [{"name": "at", "compare": False, "index_gather": rule}]
    return returning(expression, "x.argmax(dim)", outputs=outputs, **more)


PAIR = {"golden": "x * 2, -x", "outputs": named("y", "z")}
MATRIX = [{"input_shape": [[8, 8]]}]

RIGHT = {
    "tuple_of_one": returning("(x * 2,)"),
    "list_for_tuple": returning("[x * 2, -x]", **PAIR),
    "nested": returning("x * 2, -x, x * 4", "x * 2, [-x, x * 4]", outputs=named("y", "z")),
    "none_in_both": returning("x * 2, None", "x * 2, None", outputs=named("y", "z")),
    "offset_view": returning("torch.cat([x, x * 2])[64:]"),
    "strided_golden": returning("(x * 2).t().contiguous()", "(x * 2).t()", cases=MATRIX),
    "listed_integer": returning(
        "x.argsort().int()", "x.argsort()", outputs=listing("int32", "int64")
    ),
    "native_unlisted": returning("(x * 2).half()", outputs=listing("float16")),
    "in_place": returning("x.mul_(2)", "x.mul_(2)"),
    "any_scratch": unchecked("torch.ones(3, 5, dtype=torch.int8).t()"),
    "bare_index_gather": returning(
        "x * 2, x * 0", PAIR["golden"], outputs=[{"name": "y"}, {"name": "z", "index_gather": True}]
    ),
    "other_tie_break": top_two("x.nonzero().flatten()[-2:].clone()"),
    "largest": arg_max("x.argmax()"),
    "complex": returning("torch.complex(x, -x)", "torch.complex(x, -x)"),
    "own_threshold": returning("x * 2.01", precision_thresholds={"float32": "1e-2"}),
}

MISUSED = {
    "none": returning("None", says="returned None"),
    "none_inside": returning("(None,)", says="not a tensor"),
    "text": returning("x * 2, 'z'", **PAIR, says="output z is not a tensor"),
    "array": returning("(x * 2).numpy()", says="not a tensor"),
    "too_few": returning("x * 2", **PAIR, says="returned 1 outputs, but must return 2"),
    "too_many": returning("x * 2, -x", says="returned 2 outputs, but must return 1"),
    "shape": returning("(x * 2)[None]", says="shape [1, 64], but must have [64]"),
    "vast": returning("torch.empty(1 << 20)", says="[1048576]"),
    "wider": returning("x.double() * 2", says="dtype float64, but must have float32"),
    "listed_float": returning(
        "(x * 2).half()", outputs=listing("float16", "float32"), says="dtype"
    ),
    "other_kind": returning("(x * 2).int()", outputs=listing("int32"), says="dtype int32"),
    "unlisted_integer": returning("x.argsort().int()", "x.argsort()", says="dtype int32"),
    "strided": returning("(x * 2).t().contiguous().t()", cases=MATRIX, says="not contiguous"),
    "subclass": returning("(x * 2).as_subclass(Sub)", says="plain torch.Tensor"),
    "sparse": returning("(x * 2).to_sparse()", says="plain torch.Tensor"),
    "alias": returning("x.mul_(2)", says="shares memory with an input"),
    "no_scratch": unchecked("None", says="output scratch is not a tensor"),
    "subclass_scratch": unchecked("(-x).as_subclass(Sub)", says="plain torch.Tensor"),
    "float_indices": top_two("x.topk(2).indices.float()", says="dtype float32"),
    "real_part": returning("x * 1", "torch.complex(x, -x)", says="must have complex64"),
}

WRONG = {
    "second": returning("x * 2, x * 1", **PAIR, says="output z"),
    "member": returning("[x * 2, x * 2]", "[x * 2, -x]", says="output 1 (y)"),
    "one_bool": returning("(x > 2) | (torch.arange(64) == 9)", "x > 2", says="output y"),
    "imaginary": returning("torch.complex(x, x)", "torch.complex(x, -x)", says="output y"),
    "wrapped": returning(
        "torch.zeros(1, dtype=torch.int32)",
        "torch.full([1], 1 << 32)",
        outputs=listing("int32", "int64"),
        says="output y",
    ),
    "repeated_index": top_two("x.argmax().repeat(2)", says="output at"),
    "index_outside": top_two("torch.tensor([64, -1])", says="output at"),
    "index_elsewhere": top_two("(-x).topk(2).indices", says="output at"),
    "smallest": arg_max("x.argmin()", says="output at"),
}


@pytest.fixture(scope="module")
def result(shared_harness):
    return shared_harness.check(submit(shared_harness, RIGHT | MISUSED | WRONG))


@pytest.mark.parametrize("name", RIGHT)
def test_right(result, name):
    assert_outcome(result, name)


@pytest.mark.parametrize("name", MISUSED)
def test_a_broken_interface_earns_nothing(result, name):
    assert_outcome(result, name, MISUSED[name].says)
    assert cases_of(result, name)[0]["failure_type"] == "compile_runtime_error"
    assert result.operators[name]["score"] == 0


@pytest.mark.parametrize("name", WRONG)
def test_wrong_values_earn_the_points_for_running(result, name):
    assert_outcome(result, name, WRONG[name].says)
    assert cases_of(result, name)[0]["failure_type"] == "precision_mismatch"
    assert result.operators[name]["score"] == pytest.approx(20)


def test_a_failed_case_is_exit_status_1(result):
    assert result.status == 1


def test_allclose_on_normal_inputs(harness):
    table = {
        "near": returning("x * 2 + 5e-5"),
        "far": returning("x * 2 + 1e-2"),
        "zeros_for_tiny": returning("x * 0", "x * 1e-6"),
        # A uniform draw has a deviation of 0.58.
        "normal": returning(
            "x.std()",
            "x.new_tensor(1 / 3)",
            cases=[{"input_shape": [[99999]]}],
            precision_thresholds={"atol": 0.05},
        ),
    }
    result = harness.check(
        submit(harness, table), "--checker", "allclose", "--input-dist", "gaussian"
    )
    passed = {name for name, it in result.operators.items() if it["passed_cases"]}
    assert passed == {"near", "normal"}
    assert result.cases["near_1"]["accuracy"]["metadata"]["atol"] > 0
