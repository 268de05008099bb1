"""KernelBench's format, on tasks that the tests write and on the shipped example."""

import json
import re
import shlex

import pytest
from harness import ROOT
from on_ascend import install_machine
from scripting import evaluator, statuses, write


def model(forward, name="Model", init="pass", inputs="[torch.rand(8, 16)]", init_inputs="[]"):
    """`forward` and `init` are one line each. The former has `x`, and the latter `args`."""
    code = (
        f"import torch\nclass {name}(torch.nn.Module):\n"
        f"    def __init__(self, *args):\n        super().__init__(); {init}\n"
        f"    def forward(self, x, *more):\n        {forward}\n"
    )
    hooks = f"get_inputs = lambda: {inputs}\nget_init_inputs = lambda: {init_inputs}\n"
    return code + hooks if name == "Model" else code


def answer(forward, **parts):
    return model(forward, "ModelNew", **parts)


@pytest.fixture(scope="module")
def evaluate(shared_harness):
    with evaluator(shared_harness) as function:
        yield function


@pytest.fixture
def run(harness, evaluate):
    def function(tasks, answers, **options):
        write(harness.path / "checkout/KernelBench", tasks)
        source = answers and write(harness.path / "answers", answers)
        options = {"task_dir": harness.path / "checkout", **options}
        return evaluate(source, bench_name="kernelbench", **options)

    return function


def test_the_example_passes_as_the_manual_runs_it(harness):
    (harness.path / "examples").symlink_to(ROOT / "examples")
    page = (ROOT / "docs/kernelbench.md").read_text().replace("\\\n", "")
    command = re.search("^kernel-bench (eval examples/.*)", page, re.MULTILINE)[1]
    result = harness.run(*shlex.split(command), "--eval-code", "run")
    assert result.status == 0, result.stdout + result.stderr
    assert result.report["passed_cases"] == 3
    speedups = [case["speedup"] for case in result.cases.values()]
    for case in result.cases.values():
        assert case["baseline_perf_us"] == case["baseline_raw_us"] > 0
        assert case["warnings"] == case["timing"]["repeated_inputs"] == []
    for p in 0, 0.5, 1, 1.5, 2:
        share = sum(speedup > p for speedup in speedups) / 3
        assert result.report["summary"]["metrics"][f"fast_{p}"] == pytest.approx(share)
    assert result.report["overall_score"] == pytest.approx(
        sum(min(10 * speedup, 100) for speedup in speedups), abs=1e-3
    )
    assert "fast_1 " in result.stdout


def test_a_checkout_a_level_or_a_file_is_listed_by_number(harness):
    task = model("return x")
    files = {
        f"KernelBench/level1/{name}.py": task for name in ["19_ReLU", "2_conv_2D__x_3", "_draft"]
    }
    files |= {"KernelBench/level2/1_A.PY": task.replace("\n", "\r"), "src/prompts/model.py": task}
    files["KernelBench/level2/answer.py"] = task + answer("return x")
    checkout = write(harness.path / "checkout", files)

    def names(place):
        result = harness.run("list", "--bench-name", "stanford", "--task-dir", place, "--json")
        return [(it["rel_path"], it["operator"], it["level"]) for it in json.loads(result.stdout)]

    everything = [
        ("level1/2_conv_2D__x_3", "Conv2dX", 1),
        ("level1/19_ReLU", "Relu", 1),
        ("level2/1_A", "A", 2),
    ]
    assert names(checkout) == everything
    assert names(checkout / "KernelBench/level1") == everything[:2]
    assert names(checkout / "KernelBench/level1/19_ReLU.py") == everything[1:2]
    assert "with --task-dir" in harness.run("list", "--bench-name", "stanford").stderr


def test_answers_are_found_judged_apart_and_counted_against_the_whole_suite(run):
    names = ["1_Right", "2_Wrong", "3_Crash", "4_Unanswered"]
    tasks = {f"level1/{name}.py": model("return x.t(), {'more': x + 1}") for name in names}
    answers = {
        "level_1_problem_1_sample_0_kernel.py": "import helper, torch\ntorch.spoilt = True\n"
        + answer("return x.t() + 0, [x + helper.ONE]"),
        "helper.py": "ONE = 1",
        "Wrong/ai_op.py": "import torch\nassert not hasattr(torch, 'spoilt')\n"
        + answer("return x.t() + 0, [x + 2]"),
        "level1/3_Crash.py": "import os\nos.abort()",
    }
    result = run(tasks, answers, no_perf=True)
    kinds = [case["failure_type"] for case in result.cases.values()]
    assert kinds == [None, "precision_mismatch", "subprocess_failure"]
    summary = result.report["summary"]
    assert summary["metrics"]["fast_0"] == pytest.approx(1 / 3)
    assert (summary["suite_metrics"]["fast_0"], summary["metrics"]["fast_1"]) == (0.25, None)


def test_leaving_answers_out_does_not_raise_the_fast_p_of_a_whole_level(harness):
    names = ["level1/1_A.py", "level1/2_B.py", "level2/1_C.py", "level2/2_D.py"]
    tasks = write(harness.path / "checkout", dict.fromkeys(names, model("return x + 1")))
    answers = write(harness.path / "answers", {"A.py": answer("return x + 1")})
    flags = ["--bench-name", "stanford", "--task-dir", tasks, "--level", "1", "--no-perf"]
    result = harness.run("eval", answers, *flags, "--eval-code", "run")
    assert result.report["levels"][0]["suite_metrics"]["fast_0"] == 0.5
    assert "Over all of level 1: fast_0 0.5\nOver the whole suite: fast_0 0.25" in result.stdout


def test_one_ai_op_answers_one_task_with_its_weights_and_cannot_read_it(harness, run):
    init = "self.weight = torch.nn.Parameter(args[0] * torch.randn(*args[1]))"
    forward = "return torch.nn.functional.dropout(x * self.weight) + more[0]"
    task = model(
        forward, init=init, inputs="[torch.rand(8, 16), 1.5]", init_inputs="[torch.rand(1), (16,)]"
    )
    file = harness.path / "checkout/KernelBench/level1/1_A.py"
    spy = f"import os\nassert os.system('cat {file}') != 0\n"
    tasks = {"level1/1_A.py": task, "level1/2_B.py": task}
    answers = {"ai_op.py": spy + answer(forward, init=init)}
    assert "answers one task, but 2 are selected" in run(tasks, answers).stderr
    assert statuses(run(tasks, answers, operator="A", no_perf=True)) == {"level1/1_A_1": "success"}


def test_references_that_keep_state_or_ignore_their_inputs_are_told_apart(run):
    tasks = {
        "level1/1_Stateful.py": model("self.n += 1; return x + self.n", init="self.n = 0"),
        "level1/2_Constant.py": model("return (x - x.mean(1, keepdim=True)).mean(1)"),
        "level1/3_Total.py": model("return x.sum()", inputs="[torch.randn(8, 16)]"),
    }
    result = run(tasks, None, no_perf=True)
    stateful, constant, total = result.cases.values()
    assert (stateful["status"], stateful["fault"]) == ("skipped", "task")
    assert "disagrees with itself" in stateful["error_msg"]
    assert constant["status"] == total["status"] == "success"
    assert "same output for other inputs" in constant["warnings"][0] and total["warnings"] == []
    assert "judged against itself" in result.report["warnings"][0]


def test_get_inputs_runs_once_and_every_call_has_its_values_in_another_order(harness, run):
    log = harness.path / "log"
    inputs = (
        f"[print(torch.rand(1).device, file=open({str(log)!r}, 'a')), torch.rand(100, 100)][1:]"
    )
    # After its fifth call it tells what it has seen.
    forward = (
        "self.seen.append(x.clone()); "
        "orders = {it.numpy().tobytes() for it in self.seen}; "
        "values = {it.flatten().sort()[0].numpy().tobytes() for it in self.seen}; "
        "told = f'{len(orders)} orders of {len(values)}, {torch.initial_seed()}'; "
        "assert len(self.seen) < 5, told; "
        "return x + 1"
    )
    tasks = {"1_A.py": model("return x + 1", inputs=inputs)}
    result = run(tasks, {"ai_op.py": answer(forward, init="self.seen = []")}, warmup=1)
    assert "5 orders of 1, 42" in result.cases["1_A_1"]["error_msg"]
    assert log.read_text().split() == ["meta", "cpu"]


def test_inputs_that_cannot_fit_are_never_drawn(run):
    tasks = {
        "1_Huge.py": model("return x", inputs="[torch.rand(1 << 20, 1 << 20)]"),
        "2_Curious.py": model(
            "return x + 1", inputs="[torch.rand(torch.randint(3, 9, ()).item())]"
        ),
    }
    huge, curious = run(tasks, None, no_perf=True).cases.values()
    assert (huge["fault"], curious["status"]) == ("harness", "success")
    assert "too large for this machine" in huge["error_msg"]


def test_inputs_depend_on_the_key(run):
    tasks = {"1_A.py": model("return x + 1")}
    answers = {"ai_op.py": answer("raise ValueError(x[0].tolist())")}

    def first_row(**options):
        return (
            run(tasks, answers, no_perf=True, **options).cases["1_A_1"]["error_msg"].split("\n")[0]
        )

    assert first_row() == first_row() != first_row(eval_seed=42)


def test_a_replayed_sum_fails_and_a_shipped_baseline_is_used(harness, run):
    metadata = re.search(r"metadata/\S+", harness.run("config").stdout)[0]
    tasks = {
        "level1/1_Sum.py": model("return x.sum()", inputs="[torch.randn(64, 64)]"),
        "level1/2_Timed.py": model("return x + 1"),
        metadata: json.dumps({"level1": {"1_Sum": None, "2_Timed": 1e9}}),
    }
    replay = "self.sum = x.sum() if self.sum is None else self.sum; return self.sum + 0"
    answers = {"Sum.py": answer(replay, init="self.sum = None"), "Timed.py": answer("return x + 1")}
    total, timed = run(tasks, answers, warmup=1, repeat=1).cases.values()
    assert total["failure_type"] == "precision_mismatch"
    assert timed["baseline_perf_us"] == 1e9


def test_an_output_of_one_value_is_not_timed_on_inputs_that_were_seen_before(run):
    forward = "x[0, 0].expand(4) + 0"
    seen = "key = x.numpy().tobytes(); assert key not in self.seen; self.seen.add(key)"
    answers = {"ai_op.py": answer(f"{seen}; return {forward}", init="self.seen = set()")}
    result = run({"level1/1_First.py": model(f"return {forward}")}, answers, warmup=0, repeat=1)
    assert result.report["passed_cases"] == 1


def test_both_models_move_to_the_card(harness):
    # No peaks are known for this chip, and a speed-up needs none.
    install_machine(harness, chip="Ascend910B1")
    init = "self.weight = torch.nn.Parameter(torch.rand(16))"
    forward = "assert x.device == self.weight.device; return x * self.weight"
    write(harness.tasks, {"1_A.py": model(forward, init=init)})
    on_card = answer("assert x.device.type == 'npu'; " + forward, init=init)
    source = write(harness.path / "answers", {"ai_op.py": on_card})
    result = harness.evaluate(source, "--bench-name", "stanford", "--device", "npu")
    assert result.status == 0, result.stdout + result.stderr
    assert result.cases["1_A_1"]["speedup"] > 0
