"""Every form of task. The functions assert what they are given, so a wrong binding fails."""

import math

import pytest
from operators import Operator, assert_outcome, cases_of, named, submit

DTYPES = """float16 bfloat16 float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64 bool
    float8_e4m3fn float8_e5m2""".split()  # noqa: SIM905

FORMS = {
    "lists": Operator(
        """
        def op(x: list[Tensor], y: Tensor):
            assert type(x) is list
            assert x[0].is_meta or all(5 <= t.min() and t.max() <= 6 for t in x)
            return [t + y for t in x]
        """,
        cases=[
            {"input_shape": [shapes, [1]], "dtype": dtypes, "value_range": [[5, 6], [0, 1]]}
            for shapes, dtypes in [
                ([[2, 3], [4]], "float32"),
                ([[2, 3], [4]], [["float16", "float32"], "float16"]),
                ([7], "float32"),
            ]
        ],
        inputs=named("x", "y"),
    ),
    "spread": Operator(
        "def op(a: Tensor, b: Tensor): return a @ b", cases=[{"input_shape": [[[1, 1], [1, 4]]]}]
    ),
    "absent": Operator(
        """
        def op(a: Tensor | None, b: Tensor, c: Tensor | None = None, nones: str = ""):
            assert nones == "a" * (a is None) + "c" * (c is None)
            return -b
        """,
        cases=[
            {"input_shape": [None, [4]], "dtype": [None, "float32"], "attrs": {"nones": "ac"}},
            {"input_shape": [[2], [4], None], "attrs": {"nones": "c"}},
            {"input_shape": [[2], [4], [3]]},
        ],
        inputs=named("a", "b", "c"),
    ),
    "shapes": Operator(
        """
        def op(x: Tensor, shape: list):
            assert list(x.shape) == shape
            return x * 2, x.sum()
        """,
        cases=[
            {"input_shape": given, "attrs": {"shape": shape}}
            for given, shape in [
                ([[]], []),
                ([[0]], [0]),
                ([[3, 0, 2]], [3, 0, 2]),
                ([1, 1], [1, 1]),
            ]
        ],
        outputs=named("y", "total"),
    ),
    "no_inputs": Operator(
        "def op(n: int): return torch.arange(n)",
        cases=[{"input_shape": [], "attrs": {"n": 5}}],
        inputs=[],
    ),
    "unannotated": Operator(
        """
        def op(scale, b, a):
            assert (a.shape, b.shape, scale) == ((2,), (3,), 4)
            return a * scale
        """,
        cases=[{"input_shape": [[2], [3]], "attrs": {"scale": 4}}],
        inputs=named("a", "b"),
    ),
    "attrs": Operator(
        """
        def op(x: Tensor, eps: float, text: str, word, bounds, nan, flag, none=1, **rest):
            assert (eps, text, word, flag, none, rest) == (1e-6, "1e-6", "sum", True, None, {})
            assert bounds == [-float("inf"), float("inf")] and nan != nan and flag is True
            return -x
        """,
        cases=[
            {
                "attrs": {"eps": "1e-6", "text": "1e-6", "word": "sum", "flag": True, "none": None}
                | {"bounds": [-math.inf, high], "nan": nan, "unused": 1}
            }
            for high, nan in [(math.inf, math.nan), ("inf", "nan")]
        ],
    ),
    "defaults": Operator(
        "def op(x: Tensor, k: int, size=(2, 3), kind=torch.float16, top=float('inf')): return -x",
        """
        def op(x, k, size, kind, top):
            assert (k, size, kind, top) == (7, (2, 3), torch.float16, float("inf"))
            return -x
        """,
        attrs=[{"name": "k", "default": 7}, {"name": "size", "default": [9]}],
    ),
    "own_defaults": Operator(
        "def op(x: Tensor, act=torch.tanh, on=(torch.device('cpu'),), by=torch.tensor(3.0)):\n"
        "    return act(x) * by.item()"
    ),
    "dtypes": Operator(
        """
        def op(x: Tensor, name: str):
            assert x.dtype == getattr(torch, name) or x.dtype == torch.float64 and "float" in name
            return x.clone()
        """,
        cases=[{"dtype": [it], "value_range": [0, 9], "attrs": {"name": it}} for it in DTYPES],
    ),
    "ranges": Operator(
        "def op(x: Tensor, has: str): return -x",
        """
        def op(x, has):
            found = dict(nan=x.isnan(), high=x.isposinf(), low=x.isneginf(), minus=x < 0)
            assert has == " ".join(name for name, where in found.items() if where.any())
            return -x
        """,
        cases=[
            {"input_shape": [[999]], "value_range": given, "attrs": {"has": has}}
            for given, has in [
                (None, ""),
                (["1e-5", "1e-3"], ""),
                ([0, math.inf], "high"),
                (["-inf", "inf"], "high low minus"),
                ([math.nan, math.nan], "nan minus"),
                ({"x": [-2, -1]}, "minus"),
                ([{"name": "nd", "mean": [-9, -8], "std": [1, 2]}], "minus"),
            ]
        ],
    ),
    "helper_a": Operator(
        "import helper\ndef op(x: Tensor): return x * helper.K", "def op(x): return x * 2"
    ),
    "helper_b": Operator(
        "import helper\ndef op(x: Tensor): return x * helper.K", "def op(x): return x * 4"
    ),
    "csv_only": Operator("def op(x: Tensor, k: int): return x * k"),
    "prints": Operator("def op(x: Tensor): print('{' * 100000); return -x"),
    "state_a": Operator(
        "torch.set_default_dtype(torch.float64)\n" + Operator().golden, "def op(x): return x * 2"
    ),
    "state_b": Operator("def op(x: Tensor): return x + torch.ones(64)"),
}

BROKEN = {
    "missing_import": Operator("import no_such_library", "def op(x): ...", says="no_such_library"),
    "bad_syntax": Operator("def op(", "def op(x): ...", says="SyntaxError"),
    "no_function": Operator("", "def op(x): ...", says="no function named no_function"),
    "raises": Operator("def op(x: Tensor): raise KeyError('oops')", says='golden.py", line 3'),
    "no_result": Operator("def op(x: Tensor): pass", says="returned no tensor"),
    "needs_attr": Operator("def op(x: Tensor, k: int): return -x", says="parameter 'k'"),
    "bad_dtype": Operator(cases=[{"dtype": ["float33"]}], says="cases.yaml:"),
}


@pytest.fixture(scope="module")
def result(shared_harness):
    huge = Operator(cases=[{"input_shape": [[1 << 20, 1 << 20]]}, {}])
    outer = Operator(
        "def op(x: Tensor): return x[:, None] * x", cases=[{"input_shape": [[1 << 20]]}]
    )
    extras = {"huge": huge, "outer": outer, "bad_proto": Operator()}
    source = submit(shared_harness, FORMS | BROKEN | extras)
    tasks = shared_harness.tasks
    (tasks / "helper_a/helper.py").write_text("K = 2")
    (tasks / "helper_b/helper.py").write_text("K = 4")
    (tasks / "bad_proto/proto.yaml").write_text("operator:\n  name: [bad_proto\n")
    (tasks / "csv_only/cases.yaml").unlink()
    (tasks / "csv_only/cases.csv").write_bytes(
        b"\xef\xbb\xbfcase_id,operator,input_shape,dtype,attrs,value_range,note\r\n"
        b'7,csv_only,"[[2, 3]]","[""float16""]","{""k"": 2}","[-1, 1]","a, b"\r\n'
    )
    return shared_harness.check(source)


@pytest.mark.parametrize("name", FORMS)
def test_form(result, name):
    assert_outcome(result, name)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_task_is_not_charged_to_the_candidate(result, name):
    assert_outcome(result, name, BROKEN[name].says, fault="task")
    assert result.operators[name]["failed_cases"] == 0


def test_a_spreadsheets_cases_are_read(result):
    (case,) = cases_of(result, "csv_only")
    assert (case["case_id"], case["inputs"], case["note"]) == (
        "csv_only_7",
        "float16[2, 3]",
        "a, b",
    )


def test_an_unreadable_task_is_reported_with_its_line(result):
    assert "bad_proto/proto.yaml:3" in result.operators["bad_proto"]["task_error"]


@pytest.mark.parametrize("case_id", ["huge_1", "outer_1"])
def test_a_case_too_large_is_refused_and_the_others_run(result, case_id):
    case = result.cases[case_id]
    assert (case["status"], case["fault"]) == ("skipped", "harness")
    assert "too large for this machine" in case["error_msg"]
    assert result.cases["huge_2"]["status"] == "success"


def test_lost_cases_leave_the_run_incomplete(result):
    assert result.status == 3
    assert result.report["summary"]["incomplete"]
    assert "Traceback" not in result.stdout + result.stderr
