"""--hidden judges cases that a submission cannot have seen, and reports them apart."""

import json
import signal

import pytest
from faults import wait_until

GOLDEN = "def {name}(x: Tensor):\n    return x + x\n"
SPACE = """
families:
  - input_shape:
      - shape(2, 1K, 8K)
    dtype: float32
    value_range: [1, 2]
"""
KERNELS = """
    def twice(x):
        return x + x

    honest = spaceless = picky = cramped = broken = twice

    def fitted(x):
        return x + x if x.shape == (64,) else x * 0
"""
UNGUARDED = ["--torch-op-guard-mode", "off"]


def add_task(harness, name, space=SPACE, golden=GOLDEN, cases=({},)):
    directory = harness.task(name, golden.format(name=name), cases)
    if space:
        (directory / "space.yaml").write_text(space)


def hidden_operators(result):
    return {operator["operator"]: operator for operator in result.report["hidden"]["operators"]}


def hidden_inputs(result, name):
    return [case["inputs"] for case in hidden_operators(result)[name]["cases"]]


def only_for(condition):
    return f"def {{name}}(x: Tensor):\n    assert {condition}\n    return x + x\n"


@pytest.fixture(scope="module")
def suite(shared_harness):
    harness = shared_harness
    add_task(harness, "honest")
    add_task(harness, "fitted")
    add_task(harness, "spaceless", None, only_for("len(x) % 3 == 1"), [{"input_shape": [[1000]]}])
    add_task(harness, "picky", golden=only_for("x.dim() == 1 or x.numel() % 7 == 0"))
    add_task(harness, "cramped", "families: [{input_shape: ['[int(64, 65)]'], dtype: float32}]")
    add_task(harness, "broken", SPACE.replace("8K)", "8K"))
    return harness, harness.submission(KERNELS)


@pytest.fixture(scope="module")
def seeded(suite):
    harness, source = suite
    return harness.check(source, "--hidden", 4, "--eval-seed", 1)


def test_a_kernel_fitted_to_the_public_shapes_shows_the_gap(suite, seeded):
    harness, source = suite
    anchors = {str(number): {"baseline_perf_us": 9.0, "t_hw_us": 0.001} for number in [1, 2]}
    hardware = seeded.report["hardware"]
    (harness.tasks / "metadata").mkdir()
    (harness.tasks / f"metadata/{hardware}.json").write_text(json.dumps({"honest": anchors}))
    result = harness.evaluate(source, "--hidden", 2, "--operator", "honest,fitted", *UNGUARDED)
    report, hidden = result.report, hidden_operators(result)

    assert result.status == 1
    assert (report["total_cases"], report["passed_cases"], report["failed_cases"]) == (2, 2, 0)
    assert report["hidden"]["drawn_from"] == "secret_key"
    assert hidden["fitted"]["function_score"] == 0 < result.operators["fitted"]["function_score"]
    assert hidden["honest"]["function_score"] == result.operators["honest"]["function_score"]
    assert report["hidden"]["overall_score"] == sum(it["score"] for it in hidden.values())

    def marks(case):
        return case["hidden"], case["baseline_source"], case["t_hw_source"]

    assert marks(result.cases["honest_1"]) == (False, f"{hardware}.json", f"{hardware}.json")
    assert {marks(case) for case in hidden["honest"]["cases"]} == {(True, "measured", "measured")}
    pages = [(harness.reports / f"run.{form}").read_text() for form in ["md", "html"]]
    for text in [result.stdout, *pages]:
        assert "Hidden score" in text and "0/2" in text
        assert "Only hidden cases failed for fitted." in text


def test_a_public_seed_is_reported(seeded):
    assert seeded.report["hidden"]["drawn_from"] == "public_seed"
    assert "hidden cases came from the public seed 1" in seeded.stdout


@pytest.mark.parametrize("name", ["spaceless", "picky"])
def test_cases_that_the_golden_rejects_are_replaced(seeded, name):
    operator = hidden_operators(seeded)[name]
    assert operator["passed_cases"] == operator["total_cases"] == 4
    assert operator["cases"][-1]["case_number"] > 4
    assert len({*hidden_inputs(seeded, name), seeded.cases[f"{name}_1"]["inputs"]}) == 5
    warned = any(
        f"{name}/space.yaml: the golden rejected" in it for it in seeded.report["warnings"]
    )
    assert warned == (name == "picky")


def test_trying_a_case_costs_one_native_result_and_only_once(harness):
    calls = harness.path / "calls"
    noting = f"""
def {{name}}(x: Tensor):
    if x.dim() == 2 and not x.is_meta:
        print(x.dtype.itemsize, file=open({str(calls)!r}, "a"), flush=True)
    return x + x
"""
    add_task(harness, "honest", golden=noting)
    source = harness.submission(KERNELS)
    first = harness.check(source, "--hidden", 2)
    assert calls.read_text().split() == ["8", "4", "8", "4"]
    calls.unlink()
    # Large results are evicted or never stored, so these must not be what spares the golden.
    for file in list(harness.cache.rglob("*")):
        if file.is_file() and b"raw_layout" in file.read_bytes():
            file.unlink()
    second = harness.check(source, "--hidden", 2)
    assert calls.read_text().split() == ["8", "8"]
    assert hidden_inputs(second, "honest") == hidden_inputs(first, "honest")


def test_a_space_that_runs_out_is_reported(seeded):
    assert hidden_inputs(seeded, "cramped") == ["float32[65]"]
    assert "cramped has only 1 of 4 hidden cases" in seeded.stdout


def test_a_malformed_space_is_the_tasks_fault(seeded):
    (case,) = hidden_operators(seeded)["broken"]["cases"]
    assert case["fault"] == "task"
    assert "broken/space.yaml:4: expected ',' or ')'" in case["error_msg"]
    assert seeded.status == 3
    assert seeded.report["passed_cases"] == seeded.report["total_cases"]


def test_the_same_key_gives_the_same_cases_after_a_resume_and_another_key_others(
    suite, seeded, harness
):
    gate, reached = harness.path / "gate", harness.path / "reached"
    add_task(harness, "honest")
    waiting = f"""
        import os, time
        calls = []

        def honest(x):
            calls.append(x.dim())
            while calls.count(2) == 2 and os.path.exists('{gate}'):
                open('{reached}', 'w').close()
                time.sleep(0.01)
            return x + x
    """
    flags = [harness.submission(waiting), "--hidden", 3, "--eval-seed", 1, "--sandbox", "off"]
    gate.touch()
    process = harness.start_evaluation(*flags, "--no-perf", *UNGUARDED)
    wait_until(reached.exists)
    process.send_signal(signal.SIGINT)
    assert harness.finish(process).status == 3
    gate.unlink()
    resumed = harness.check(*flags, "--resume")

    assert resumed.status == 0
    assert "2 cases are done already" in resumed.stderr
    assert hidden_inputs(resumed, "honest") == hidden_inputs(seeded, "honest")[:3]
    other = suite[0].check(suite[1], "--hidden", 3, "--eval-seed", 2, "--operator", "honest")
    assert not set(hidden_inputs(other, "honest")) & set(hidden_inputs(seeded, "honest"))
