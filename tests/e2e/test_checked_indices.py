"""`validate: true`, on the gating task's index outputs and on hooks that are at fault."""

import pytest
import yaml
from harness import ROOT

GATING = ROOT / "tasks/level3/moe_gating_top_k_softmax"
# Each case has its own number of rows, which tells the candidate what to do.
FIRST_ROWS = 64
RANDOM, ALL_TIED = [-4, 4], [0, 0]
# In bfloat16 these logits differ, but their probabilities round alike.
NEARLY_TIED = [0.001, 0.002]
INVALID = "values are not valid"

# name: (range of x, what the candidate does to a right answer, part of the message or None)
ANSWERS = {
    "right": (RANDOM, "pass", None),
    "other_tie_break": (ALL_TIED, "experts[live] = int32([7, 2, 5])", None),
    "ranks_rounded_probabilities": (NEARLY_TIED, "experts[live] = int32([0, 1, 2])", None),
    "one_wrong": (RANDOM, "experts[live[-1], 0] = x[live[-1]].argmin()", f"1 of 201 {INVALID}"),
    "wrong_order": (RANDOM, "experts = experts.flip(-1)", INVALID),
    "duplicated": (ALL_TIED, "experts[live[0]] = int32([1, 4, 1])", INVALID),
    "too_large": (ALL_TIED, "experts[live[0]] = int32([1, 2, 8])", INVALID),
    "negative": (ALL_TIED, "experts[live[0]] = int32([1, 2, -1])", INVALID),
    "far_out_of_range": (RANDOM, "experts[0, 0] = 2**31 - 1", INVALID),
    "ignores_finished": (RANDOM, "experts = x.topk(k).indices.int()", INVALID),
    "rows_by_token": (RANDOM, "rows = rows.T.reshape(-1, k)", "output row_idx: "),
    "short": (RANDOM, "experts = experts[:, :2].clone()", "expert_idx has shape"),
    "floats": (RANDOM, "rows = rows.float()", "row_idx has dtype"),
    "strided": (RANDOM, "rows = rows.T.contiguous().T", "contiguous"),
}

CANDIDATE = """
def int32(values):
    return torch.tensor(values, dtype=torch.int32)

def moe_gating_top_k_softmax(x, finished, k):
    y, experts, rows = golden(x, finished, k)
    names = dict(globals(), x=x, k=k, experts=experts, rows=rows, live=(~finished).nonzero()[:, 0])
    exec(CHANGES[len(x) - FIRST_ROWS], names)
    return y, names["experts"], names["rows"]
"""

# name: (the hook's body, whose fault the failure is, part of the message)
HOOKS = {
    "accepts": ("return outputs[0] == x + 1", None, None),
    "missing": (None, "task", "there is no validate_outputs"),
    "refuses": ("return outputs[0] == x", "candidate", f"64 of 64 {INVALID}"),
    "raises": ("raise KeyError('oops')", "task", "validate_outputs raised KeyError"),
    "says_true": ("return True", "task", "returned 0 tensors, but must return 1"),
    "says_scalar": ("return torch.tensor(True)", "task", "but must return bool[64]"),
    "says_floats": ("return x", "task", "returned float32[64]"),
}


@pytest.fixture(scope="module")
def cases(shared_harness):
    golden = (GATING / "golden.py").read_text()
    proto = yaml.safe_load((GATING / "proto.yaml").read_text())["operator"]
    del proto["name"]
    gating_cases = [
        {
            "input_shape": [[rows, 8], [rows]],
            "dtype": ["bfloat16", "bool"],
            "attrs": {"k": 3},
            "value_range": [logits, [0, 1]],
        }
        for rows, (logits, _, _) in enumerate(ANSWERS.values(), FIRST_ROWS)
    ]
    shared_harness.task("gating", golden, gating_cases, **proto)
    code = "from .golden import moe_gating_top_k_softmax as golden\n"
    code += f"CHANGES = {[change for _, change, _ in ANSWERS.values()]}\n{FIRST_ROWS=}\n{CANDIDATE}"
    for name, (body, _, _) in HOOKS.items():
        hook = f"def validate_outputs(outputs, x): {body}\n" if body else ""
        outputs = [{"name": "y", "compare": False, "validate": True}]
        shared_harness.task(name, f"def {name}(x: Tensor): return -x\n{hook}", outputs=outputs)
        code += f"def {name}(x): return x + 1\n"
    return shared_harness.check(shared_harness.submission(code, files={"golden.py": golden})).cases


def assert_verdict(case, fault, message):
    if message is None:
        assert case["status"] == "success", case["error_msg"]
    else:
        assert (case["status"], case["fault"]) == (
            "skipped" if fault == "task" else "failed",
            fault,
        )
        assert message in case["error_msg"]


@pytest.mark.parametrize("name", ANSWERS)
def test_gating_indices(cases, name):
    assert_verdict(cases[f"gating_{list(ANSWERS).index(name) + 1}"], "candidate", ANSWERS[name][2])


@pytest.mark.parametrize("name", HOOKS)
def test_hook(cases, name):
    assert_verdict(cases[f"{name}_1"], *HOOKS[name][1:])


def test_upstream_reads_the_gating_indices_as_unchecked():
    _, *indices = yaml.safe_load((GATING / "proto.yaml").read_text())["operator"]["outputs"]
    assert [(it["compare"], "index_gather" in it) for it in indices] == [(False, False)] * 2
    assert "def get_output" not in (GATING / "golden.py").read_text()
