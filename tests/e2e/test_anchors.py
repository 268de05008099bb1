"""Timed runs: where anchors come from, and what is said about inputs that cannot be fresh."""

import json
import re

import pytest
from operators import Operator, assert_outcome, named, submit

TIMED = ["--torch-op-guard-mode", "off", "--warmup", 1, "--repeat", 6]

TABLE = {
    "double": Operator(cases=[{}] * 4),
    "constant": Operator(cases=[{"value_range": [3, 3]}]),
    "lengths": Operator(
        "def op(x: Tensor, n: Tensor): return x * n",
        cases=[
            {
                "input_shape": [[64], [1]],
                "dtype": ["float32", "int32"],
                "value_range": [[0, 1], [4, 4]],
            }
        ],
        inputs=named("x", "n"),
    ),
    "fixed_by_hook": Operator(
        """
        def get_input(x): return x, torch.arange(64)
        def op(x: Tensor, at: Tensor): return x[at]
        """
    ),
    "costly_hook": Operator(
        """
        import time
        def get_input(x): time.sleep(0.06); return x, torch.randperm(8)
        def op(x: Tensor, at: Tensor): return x[at]
        """
    ),
    "costly_count": Operator(
        """
        import time
        def get_input(x, at): time.sleep(0.06); return x, at, at.bincount()
        def op(x: Tensor, at: Tensor, counts: Tensor): return x[at]
        """,
        "def op(x, at, counts): assert counts.equal(at.bincount()); return x[at]",
        cases=[{"input_shape": [[999], [64]], "dtype": ["float32", "int64"], "value_range": None}],
        inputs=named("x", "at"),
    ),
    "empty": Operator(cases=[{"input_shape": [[0, 3]]}]),
    "scalar": Operator(cases=[{"input_shape": [[]]}]),
}


@pytest.fixture(scope="module")
def source(shared_harness):
    shown = shared_harness.run("config").stdout
    file = shared_harness.tasks / re.search(r"metadata/\S+\.json", shown)[0]
    file.parent.mkdir()
    both = {"baseline_perf_us": 5000, "t_hw_us": 0.5}
    own = {"1": both, "2": {"t_hw_us": 0.25}, "3": {"baseline_perf_us": 7000, "t_hw_us": None}}
    file.write_text(json.dumps({"double": own}))
    file.with_name("910b2.json").write_text(json.dumps({"double": dict.fromkeys("234", both)}))
    return submit(shared_harness, TABLE)


@pytest.fixture(scope="module")
def result(shared_harness, source):
    return shared_harness.evaluate(source, *TIMED)


@pytest.mark.parametrize("name", TABLE)
def test_every_form_is_timed_and_scored(result, name):
    assert_outcome(result, name)
    for case in result.operators[name]["cases"]:
        time, baseline, bound = case["elapsed_us"], case["baseline_perf_us"], case["t_hw_us"]
        assert len(case["timing"]["samples_us"]) >= 6
        assert case["speedup"] == pytest.approx(baseline / time)
        if baseline > bound > 0:
            assert case["perf_score"] == pytest.approx(
                (baseline - bound) / (time + baseline - 2 * bound)
            )


def test_missing_anchors_are_measured_and_never_borrowed(result):
    file = result.report["hardware"] + ".json"
    cases = result.operators["double"]["cases"]
    assert [it["baseline_source"] for it in cases] == [file, "measured", file, "measured"]
    assert [it["t_hw_source"] for it in cases] == [file, file, "measured", "measured"]
    assert [cases[0]["baseline_perf_us"], cases[2]["baseline_perf_us"]] == [5000, 7000]
    assert [cases[0]["t_hw_us"], cases[1]["t_hw_us"]] == [0.5, 0.25]
    assert "not comparable" in result.stdout


def test_a_measured_baseline_is_capped(result):
    case = result.cases["double_4"]
    assert case["baseline_perf_us"] == min(case["baseline_raw_us"], max(10 * case["t_hw_us"], 10))


def test_scores_add_up(result):
    for operator in result.operators.values():
        scores = [case["perf_score"] or 0 for case in operator["cases"]]
        assert operator["score"] == pytest.approx(50 + 50 * sum(scores) / len(scores))
    total = sum(operator["score"] for operator in result.operators.values())
    assert result.report["overall_score"] == pytest.approx(total)
    assert result.status == 0


def test_inputs_that_repeat_are_named(result):
    timings = {name: it["cases"][0]["timing"] for name, it in result.operators.items()}
    repeated = {
        name: it["repeated_inputs"] for name, it in timings.items() if it["repeated_inputs"]
    }
    assert repeated == {
        "lengths": ["n"],
        "fixed_by_hook": ["at"],
        "costly_hook": ["at"],
        "costly_count": ["at", "counts"],
    }
    assert [name for name, it in timings.items() if "constant_replaced" in it["flags"]] == [
        "constant"
    ]


def test_measured_anchors_are_kept_for_another_scheme(shared_harness, source, result):
    flags = ["--operator", "double", "--case-id", 4, "--scoring-scheme", "recording_only"]
    again = shared_harness.evaluate(source, *TIMED, *flags)
    for key in ["baseline_raw_us", "t_hw_us"]:
        assert again.cases["double_4"][key] == result.cases["double_4"][key]
    assert (list(again.cases), again.report["overall_score"]) == (["double_4"], 0)
