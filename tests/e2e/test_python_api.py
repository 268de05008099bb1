"""kernel_eval in a user's own script."""

import re

from harness import ROOT
from scripting import run_script

DOUBLE = "def double(x):\n    return 2 * x\n"


def test_the_manuals_script_runs(harness):
    page = (ROOT / "docs/python-api.md").read_text()
    (harness.path / "examples").symlink_to(ROOT / "examples")
    output = run_script(harness, re.findall("```python\n(.*?)```", page, re.DOTALL)[0])
    assert "level1/1_Softsign_1 success" in output
    assert (harness.reports / "softsign.html").exists()


def test_results_are_typed_and_warm_workers_keep_nothing_of_a_submission(harness):
    harness.task("double", DOUBLE, [{}, {"input_shape": [[7]]}])
    harness.submission("torch.left_behind = True\n" + DOUBLE, "first")
    harness.submission(
        "assert not hasattr(torch, 'left_behind')\ndef double(x):\n    return x * (2 + len(x) % 2)",
        "second",
    )
    run_script(
        harness,
        """
        import pathlib, sys, kernel_eval, pytest
        from kernel_eval.base import CorrectnessChecker
        from kernel_eval.registry import CheckerRegistry

        class Equal(CorrectnessChecker):
            def check(self, ai_output, ref_output):
                return ai_output.equal(ref_output)

        CheckerRegistry.register("equal", Equal())
        with kernel_eval.Workers() as workers:
            usual = dict(task_dir=pathlib.Path("tasks").absolute(), workers=workers, no_perf=True,
                         torch_op_guard_mode="off", checker="equal")
            first = kernel_eval.evaluate("first", **usual)
            second = kernel_eval.evaluate(pathlib.Path("second"), case_id=range(1, 3), **usual)
            with pytest.raises(kernel_eval.InputError, match="unknown option 'repeats'.*repeat"):
                kernel_eval.evaluate("first", repeats=3, **usual)
            for name, value in dict(workers=4, task_dir=3, level=object(), reports_dir="x").items():
                with pytest.raises(kernel_eval.InputError, match=f"^{name}: "):
                    kernel_eval.evaluate("first", **usual | {name: value})
        with pytest.raises(kernel_eval.InputError, match="closed"):
            kernel_eval.evaluate("first", **usual)
        assert first.passed and first.score is None and first.operators[0].passed
        assert (second.exit_status, second.incomplete) == (1, False)
        right, wrong = second.cases
        assert right.passed and right.elapsed_us is None and right.speedup is None
        assert (wrong.case_id, wrong.fault) == ("double_2", "candidate")
        assert "torch" not in sys.modules and not pathlib.Path("reports").exists()
        assert wrong.error_msg.endswith("the checker rejected the values")
        assert "not accurate enough" in second.public().cases[1].error_msg
        assert second.junit().count("<failure ") == 1
        second.save("saved/run.json")
        assert pathlib.Path("saved/run.json").exists()
        with pytest.raises(NotADirectoryError):
            second.save("saved/run.md/run")
        """,
    )


def test_ctrl_c_ends_the_evaluations_under_way_on_any_thread_and_no_later_one(harness):
    started = harness.path / "started"
    golden = f"def double(x):\n    open({str(started)!r}, 'w').close()\n    return 2 * x"
    harness.task("double", golden)
    harness.submission("import time\ndef double(x):\n    time.sleep(1000)", "slow")
    harness.submission(DOUBLE, "right")
    run_script(
        harness,
        """
        import os, signal, threading, time, kernel_eval, pytest
        from concurrent.futures import ThreadPoolExecutor

        def press_ctrl_c():
            while not os.path.exists("started"):
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        # A background job starts with SIGINT ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=press_ctrl_c, daemon=True).start()
        with kernel_eval.Workers() as workers:
            usual = dict(task_dir=os.path.abspath("tasks"), workers=workers, no_perf=True,
                         torch_op_guard_mode="off")
            with pytest.raises(KeyboardInterrupt):
                kernel_eval.evaluate("slow", **usual)
            os.remove("started")
            with pytest.raises(KeyboardInterrupt), ThreadPoolExecutor() as threads:
                slow = threads.submit(kernel_eval.evaluate, "slow", eval_seed=-1, **usual)
                threading.Thread(target=press_ctrl_c, daemon=True).start()
                slow.result()
            assert slow.result().incomplete
            assert kernel_eval.evaluate("right", **usual).passed
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        """,
    )


def test_several_threads_evaluate_with_one_plugin(harness):
    example = ROOT / "examples/plugins/python"
    run_script(
        harness,
        f"""
        from concurrent.futures import ThreadPoolExecutor
        import kernel_eval

        def passes(operator):
            return kernel_eval.evaluate(
                {str(example / "submission")!r}, plugins={str(example / "activations.py")!r},
                bench_name="activations", operator=operator, no_perf=True, workers=workers,
            ).passed

        with kernel_eval.Workers() as workers, ThreadPoolExecutor(3) as threads:
            assert all(threads.map(passes, ["SiLU", "LeakyReLU"] * 2))
        """,
    )


def test_the_built_in_parts_can_be_called_from_python(harness):
    harness.task("level2/double", DOUBLE, [{"attrs": {"eps": float("inf")}}], difficulty="L2")
    (harness.path / "cann_bench.py").write_text(DOUBLE)
    run_script(
        harness,
        """
        import pytest, torch, kernel_eval
        from kernel_eval.base import PerfResult, ScoreInfo
        from kernel_eval.benches.cann_scoring import ScoringCalculator
        from kernel_eval.data import DataGenerator
        from kernel_eval.registry import *

        tasks = LoaderRegistry.get_task_loader("cann", bench_root="tasks")
        task = tasks.get_task("DOUBLE")
        assert (task.task_id, task.difficulty, task.inputs[0].name) == ("level2/double", "L2", "x")
        (case,) = LoaderRegistry.get_case_loader("cann", bench_root="tasks").scan_by_task("double")
        assert (case.input_shapes, case.attrs) == ([[64]], {"eps": float("inf")})

        def draw(seed):
            generate = DataGenerator(seed).generate_input_tensors_from_case
            return generate(case.input_shapes, case.dtypes, case.value_ranges)[0]

        x = draw(1)
        assert x.equal(draw(1)) and not x.equal(draw(2)) and -1 <= x.min() < 0 < x.max() <= 1
        goldens = GoldenLoaderRegistry.get("cann", bench_root="tasks")
        golden = goldens.get_golden_function(task.task_id)
        kernel = get_operator_matcher("cann", tasks).load_ai_operator("double")
        for name in "relative_error", "allclose":
            checker = CheckerRegistry.get(name)
            assert checker.check(kernel(x), golden(x.double())).passed
            assert checker.check([x], [golden(x)]).output_results[0].mismatch_count > 60

        scheme = ScoringSchemeRegistry.get("simple_comparison")
        assert scheme.calculate_case_score(PerfResult(elapsed_us=20), 50) == 2.5
        at_baseline = ScoreInfo(passed=True, elapsed_us=100, baseline_us=100, t_hw_us=20)
        assert ScoringCalculator().calculate_operator_score([at_baseline]) == 75
        cann, stanford = map(ScoringSchemeRegistry.get, ["cann", "stanford"])
        assert cann.aggregate_operator_scores([at_baseline], True, 3) == 25
        metrics = stanford.aggregate_operator_scores([at_baseline])
        assert (metrics["score"], metrics["fast_0.5"], metrics["fast_1"]) == (10, 1, 0)
        assert BenchRegistry.get("kernelbench").torch_op_guard_mode == "off"
        assert OperatorMatcherRegistry.get_cls("nobody") is None
        with pytest.raises(kernel_eval.InputError, match="known: allclose, relative_error"):
            CheckerRegistry.get("nobody")
        assert kernel_eval.pass_at_k(10, 1, 5) == pytest.approx(0.5)
        """,
    )
