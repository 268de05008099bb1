"""Each way to bring a bench of one's own into the harness, with a right and a wrong answer."""

import json
import zipfile

import pytest
from scripting import evaluator, statuses, write, write_plugin

CHECK = {"no_perf": True, "torch_op_guard_mode": "off"}
TIME = {"warmup": 0, "repeat": 1, "torch_op_guard_mode": "off"}

# Tasks and cases in one `bench.json`, which says whose case each is by the task's name alone.
LOADERS = """
def read(root):
    return json.loads((Path(root) / "bench.json").read_text())

class Tasks(TaskLoader):
    def __init__(self, bench_root):
        self.root = bench_root
    def list_tasks(self):
        return [TaskSpec(task_id=id, name=it["name"]) for id, it in read(self.root).items()]

class Cases(CaseLoader):
    def __init__(self, bench_root):
        self.root = bench_root
    def scan_all(self):
        return [
            CaseSpec(f"{id}_{i}", metadata={"task_name": it["name"], **case.pop("more")}, **case)
            for id, it in read(self.root).items()
            for i, case in enumerate(it["cases"])
        ]
    def scan_by_task(self, task_name):
        return [case for case in self.scan_all() if case.metadata["task_name"] == task_name]

LoaderRegistry.register_task_loader(NAME, Tasks)
LoaderRegistry.register_case_loader(NAME, Cases)

def bench(**parts):
    BenchRegistry.register(NAME, BenchConfig(task_loader=NAME, case_loader=NAME, **parts))
"""

# Wrong for one size only, so that a run has both verdicts.
DOUBLE = "def double(x):\n    return x * (3 if len(x) == 7 else 2)\n"
ONE_WRONG = {"double_0": "success", "double_1": "failed"}


def case(*shapes, dtype="float32", attrs=None, **more):
    shapes = [[size] if isinstance(size, int) else size for size in shapes]
    fields = {"input_shapes": shapes, "dtypes": [dtype], "value_ranges": [[-1, 1]]}
    return {**fields, "attrs": attrs or {}, "more": more}


def timed_case(size, baseline_us, **more):
    return case(size, baseline_perf_us=baseline_us, t_hw_us=0.001, **more)


@pytest.fixture(scope="module")
def evaluate(shared_harness):
    with evaluator(shared_harness) as function:
        yield function


class Bench:
    """Named after the test. Its task `double` has a golden.py; others need a golden loader."""

    def __init__(self, harness, evaluate, name):
        self.harness, self.evaluate, self.name = harness, evaluate, name
        self.root = harness.path / "problems"
        write(self.root, {"double/golden.py": "def double(x):\n    return x + x\n"})
        self.tasks(double=[case(8), case(7)])

    def tasks(self, **cases):
        described = {id: {"name": id.title(), "cases": it} for id, it in cases.items()}
        write(self.root, {"bench.json": json.dumps(described)})

    def run(self, plugin, submission=DOUBLE, **options):
        file = self.harness.path / "plugin/bench.py"
        write_plugin(file, f"NAME = {self.name!r}\n", LOADERS, plugin)
        if isinstance(submission, str):
            submission = self.harness.submission(submission)
        return self.evaluate(
            submission, plugins=[file], bench_name=self.name, task_dir=self.root, **options
        )


@pytest.fixture
def bench(harness, evaluate, request):
    return Bench(harness, evaluate, request.node.name)


def test_new_loaders_alone_make_a_bench_with_the_cann_golden_and_matcher(bench):
    result = bench.run("", **CHECK)
    assert statuses(result) == ONE_WRONG
    assert result.report["checker"] == "relative_error"
    assert statuses(bench.run("", case_id=1, **CHECK)) == {"double_1": "failed"}


def test_preset_baselines_in_metadata_feed_a_built_in_scheme(bench):
    bench.tasks(double=[timed_case(8, 1e7), timed_case(9, 2e7)])
    result = bench.run('bench(scoring_scheme="simple_comparison")', **TIME)
    assert [it["baseline_perf_us"] for it in result.cases.values()] == [1e7, 2e7]
    first = result.cases["double_0"]
    assert (first["baseline_source"], first["t_hw_us"]) == ("case loader", 0.001)
    assert first["perf_score"] == pytest.approx(1e7 / first["elapsed_us"])
    assert result.report["overall_score"] == 100


def test_a_scheme_gets_the_subclassed_specs_that_the_loader_made(bench):
    plugin = """
    @dataclass
    class TunedCase(CaseSpec):
        tuned_us: float = 0.0
        def doubled(self):
            return 2 * self.tuned_us

    class TunedCases(CaseLoader):
        def scan_by_task(self, task_name):
            return [TunedCase(5, [[8]], ["float32"], metadata={"t_hw_us": 0.001}, tuned_us=21)]

    class Tuned(ScoringScheme):
        def prepare_baseline(self, case_spec):
            return case_spec.doubled()

    LoaderRegistry.register_case_loader(NAME, TunedCases)
    ScoringSchemeRegistry.register(NAME, Tuned())
    bench(scoring_scheme=NAME)
    """
    record = bench.run(plugin, **TIME).cases["double_5"]
    assert (record["baseline_perf_us"], record["baseline_source"]) == (42, "scoring scheme")


def test_a_new_scheme_scores_cases_and_operators(bench):
    bench.tasks(double=[timed_case(8, 30), timed_case(9, 12), timed_case(7, 1000)])
    plugin = """
    class Baselines(ScoringScheme):
        def get_scheme_description(self):
            return "adds up baselines"
        def calculate_case_score(self, perf_result, baseline_us):
            assert perf_result.elapsed_us > 0 and perf_result.case_id.startswith("double_")
            return baseline_us
        def aggregate_operator_scores(self, case_scores, compile_passed=True, total_cases=None):
            return sum(it.score for it in case_scores if it.passed) / total_cases

    ScoringSchemeRegistry.register(NAME, Baselines())
    bench(scoring_scheme=NAME)
    """
    result = bench.run(plugin, **TIME)
    assert [it["perf_score"] for it in result.cases.values()] == [30, 12, None]
    assert result.report["overall_score"] == 14
    assert result.report["scoring_scheme"]["description"] == "adds up baselines"


@pytest.mark.parametrize(
    ("base", "score"), [("ScoringScheme", 10 * 0.75), ("CannScoringScheme", 50 + 50 * 1.5 / 3)]
)
def test_an_inherited_aggregate_adds_up_the_schemes_own_case_scores(bench, base, score):
    bench.tasks(double=[timed_case(8, 50), timed_case(9, 100), timed_case(10, 1e9)])
    plugin = f"""
    from kernel_eval.benches.cann import CannScoringScheme

    class Own({base}):
        def calculate_case_score(self, perf_result, baseline_us):
            return baseline_us / 100 if baseline_us <= 100 else None

    ScoringSchemeRegistry.register(NAME, Own())
    bench(scoring_scheme=NAME)
    """
    assert bench.run(plugin, **TIME).report["overall_score"] == score


def test_a_scheme_with_several_metrics_has_them_reported(bench):
    bench.tasks(double=[case(8), case(7), case(7), case(7)])
    plugin = """
    from kernel_eval import pass_at_k

    class Chances(ScoringScheme):
        def aggregate_operator_scores(self, case_scores, compile_passed=True, total_cases=None):
            passed = sum(it.passed for it in case_scores)
            return {f"pass@{k}": pass_at_k(total_cases, passed, k) for k in (1, 2, 4)}

    ScoringSchemeRegistry.register(NAME, Chances())
    bench(scoring_scheme=NAME)
    """
    result = bench.run(plugin, **CHECK)
    metrics = {"pass@1": 0.25, "pass@2": 0.5, "pass@4": 1}
    assert result.operators["Double"]["metrics"] == result.report["summary"]["metrics"] == metrics
    assert "pass@1 0.25, pass@2 0.5, pass@4 1" in result.stdout


def test_a_scheme_picks_one_of_several_baselines(bench):
    bench.tasks(double=[timed_case(8, 100, library_us=60), timed_case(9, 100)])
    plugin = """
    class Pick(ScoringScheme):
        def __init__(self, key):
            self.key = key
        def prepare_baseline(self, case_spec):
            return case_spec.metadata.get(self.key, case_spec.metadata["baseline_perf_us"])

    ScoringSchemeRegistry.register(NAME, Pick("library_us"))
    bench(scoring_scheme=NAME)
    """
    assert [it["baseline_perf_us"] for it in bench.run(plugin, **TIME).cases.values()] == [60, 100]


def test_historical_baselines_are_used_and_a_missing_one_is_measured(bench):
    bench.tasks(double=[case(8, t_hw_us=0.001), case(9, t_hw_us=0.001)])
    history = write(bench.harness.path, {"history.json": '{"double_0": 77}'}) / "history.json"
    plugin = f"""
    class History(ScoringScheme):
        def prepare_baseline(self, case_spec):
            return json.loads(Path({str(history)!r}).read_text()).get(case_spec.case_id, 0.0)

    ScoringSchemeRegistry.register(NAME, History())
    bench(scoring_scheme=NAME)
    """
    cases = bench.run(plugin, **TIME).cases
    assert cases["double_0"]["baseline_perf_us"] == 77
    assert cases["double_1"]["baseline_source"] == "measured"


FORWARD_LOADER = """
class Forwards(GoldenLoaderBase):
    def get_golden_function(self, task_id):
        return runpy.run_path(self.bench_root / "models" / f"{task_id}.py")["Model"]().forward

GoldenLoaderRegistry.register(NAME, Forwards)
bench(golden_loader=NAME)
"""
SCALER = """
import time, torch
class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.full((1, 1), {}))
    def forward(self, x):
        time.sleep(0.02)  # Worth caching.
        return (x[:, None] @ self.weight)[:, 0]
"""


def test_a_golden_from_a_models_forward_and_no_stale_truth_once_it_changes(bench):
    write(bench.root, {"models/double.py": SCALER.format(2.0)})
    assert statuses(bench.run(FORWARD_LOADER, **CHECK)) == ONE_WRONG
    write(bench.root, {"models/double.py": SCALER.format(3.0)})
    result = bench.run(FORWARD_LOADER, **CHECK)
    assert statuses(result) == {"double_0": "failed", "double_1": "success"}


def test_goldens_from_pytorch_go_by_position_where_they_have_no_signature(bench):
    bench.tasks(
        t1=[case([4, 3], [3, 5]), case([7, 3], [3, 5])], t2=[case([4, 3], attrs={"dim": 0})]
    )
    plugin = """
    class Library(GoldenLoaderBase):
        def get_golden_function(self, op_name):
            import torch
            return {"T1": torch.matmul, "T2": torch.nn.functional.softmax}[op_name]

    GoldenLoaderRegistry.register(NAME, Library)
    bench(golden_loader=NAME, checker="allclose")
    """
    submission = """
    def t1(left, right, /):
        return left @ right + (len(left) == 7)
    def t2(input, dim):
        return input.exp() / input.exp().sum(dim, keepdim=True)
    """
    result = bench.run(plugin, submission, **CHECK)
    assert statuses(result) == {"t1_0": "success", "t1_1": "failed", "t2_0": "success"}


FILE_MATCHER = """
from kernel_eval.benches.cann_loader import CannTaskLoader

class KernelFile(OperatorMatcherBase):
    def __init__(self, operator_loader: CannTaskLoader):
        self.operator_loader = operator_loader
    def load_ai_operator(self, kernel_name):
        file = self.operator_loader.bench_root / kernel_name / "submission/kernel.py"
        if not file.exists():
            raise ImportError(f"{file} is missing")
        return runpy.run_path(file)[self.find_operator_info(kernel_name).name.lower()]

OperatorMatcherRegistry.register(NAME, KernelFile)
bench(operator_matcher=NAME)
"""


def test_a_matcher_loads_a_kernel_file_from_the_task_or_from_the_source(bench):
    missing = bench.run(FILE_MATCHER, None, **CHECK)
    assert missing.status == 2
    assert "double/submission/kernel.py is missing" in missing.stderr

    write(bench.root, {"double/submission/kernel.py": DOUBLE})
    assert statuses(bench.run(FILE_MATCHER, None, **CHECK)) == ONE_WRONG
    right = {"double/submission/kernel.py": "def double(x):\n    return 2 * x\n"}
    assert bench.run(FILE_MATCHER, write(bench.harness.path / "mine", right), **CHECK).status == 0


def test_a_matcher_finds_operators_in_a_torch_ops_namespace(bench):
    plugin = """
    import torch

    class Namespace(OperatorMatcherBase):
        def __init__(self, operator_loader, namespace="our_ops"):
            self.namespace = namespace
        def load_ai_operator(self, op_name):
            return getattr(getattr(torch.ops, self.namespace), op_name.lower())

    OperatorMatcherRegistry.register(NAME, Namespace)
    bench(operator_matcher=NAME)
    """
    dist = bench.harness.path / "ops/dist"
    dist.mkdir(parents=True)
    with zipfile.ZipFile(dist / "cann_bench-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr(
            "cann_bench/__init__.py",
            "import torch\n"
            + DOUBLE
            + "library = torch.library.Library('our_ops', 'DEF')\n"
            + "library.define('double(Tensor x) -> Tensor')\n"
            + "library.impl('double', double, 'CPU')\n"
            + "del double\n",
        )
    assert statuses(bench.run(plugin, dist.parent, **CHECK)) == ONE_WRONG


def test_a_checker_calls_the_reference_itself_with_the_benchs_tolerances(bench):
    plugin = """
    class Reruns(CorrectnessChecker):
        def __init__(self, atol):
            self.atol = atol
        def check(self, ai_output, ref_func, inputs, **kwargs):
            error = (ai_output - ref_func(*inputs)).abs().max()
            atol = kwargs.get("atol", self.atol)
            return AccuracyResult(passed=error <= atol, threshold=atol, metadata={"error": error})

    CheckerRegistry.register(NAME, Reruns(atol=100))
    bench(checker=NAME, precision_thresholds={"atol": 0.01})
    """
    result = bench.run(plugin, "def double(x):\n return 2 * x + 1 / (len(x) - 6)**10", **CHECK)
    assert statuses(result) == ONE_WRONG
    accuracy = result.cases["double_1"]["accuracy"]
    assert (accuracy["threshold"], accuracy["metadata"]["error"]) == (0.01, pytest.approx(1))


def test_a_checker_has_a_threshold_for_each_dtype_and_sees_only_right_layouts(bench):
    bench.tasks(double=[case(8, dtype="float16"), case(8), case(5)])
    plugin = """
    class ByDtype(CorrectnessChecker):
        def check(self, ai_output, ref_output, inputs, dtype=None, **kwargs):
            assert ai_output.shape == inputs[0].shape
            atol = {"float16": 0.1, "float32": 1e-4}[dtype]
            return AccuracyResult(passed=ai_output.allclose(ref_output, atol=atol))

    CheckerRegistry.register(NAME, ByDtype())
    bench(checker=NAME)
    """
    result = bench.run(
        plugin, "def double(x):\n return (2 * x + 0.01)[: 8 * (len(x) > 5)]", **CHECK
    )
    kinds = [it["failure_type"] for it in result.cases.values()]
    assert kinds == [None, "precision_mismatch", "compile_runtime_error"]


def test_a_checker_takes_upstreams_arguments_and_builds_on_a_built_in(bench):
    plugin = """
    from kernel_eval.benches.relative_error_checker import RelativeErrorChecker

    class Logged(RelativeErrorChecker):
        def check(self, ai_outputs, golden_outputs, dtype, threshold, native_outputs=None,
                  ignore_indices=None, custom_thresholds=None):
            result = super().check(ai_outputs, golden_outputs, dtype, threshold, native_outputs)
            result.metadata["seen"] = [
                dtype, threshold, len(native_outputs), ignore_indices, custom_thresholds
            ]
            return result

    CheckerRegistry.register(NAME, Logged)
    bench(checker=NAME, precision_thresholds={"float16": 0.5})
    """
    result = bench.run(plugin, **CHECK)
    assert statuses(result) == ONE_WRONG
    seen = result.cases["double_0"]["accuracy"]["metadata"]["seen"]
    assert seen == ["float32", 2**-13, 1, [], {"float16": 0.5}]


def test_custom_inputs_are_drawn_anew_for_every_call_and_outputs_are_post_processed(bench):
    bench.tasks(double=[timed_case(8, 5), timed_case(7, 5)], own=[timed_case([2, 3], 5)])
    plugin = """
    from kernel_eval.data import DataGenerator

    def from_param(param, device="npu"):
        import torch
        shape = json.loads(param["shape"])[0]
        return [5 + torch.rand(shape, dtype=getattr(torch, param["dtype"]), device=device)]

    def from_spec(case_spec):
        return DataGenerator().generate_input_tensors_from_case(
            input_shapes=case_spec.input_shapes, dtypes=case_spec.dtypes, value_ranges=[[5, 6]]
        )

    class Generating(GoldenLoaderBase):
        def get_golden_function(self, task_id):
            return lambda x: 2 * x
        def get_input_function(self, task_id):
            return from_param if task_id == "own" else from_spec
        def get_output_function(self, task_id):
            return (lambda y: y.abs()) if task_id == "own" else None

    GoldenLoaderRegistry.register(NAME, Generating)
    bench(golden_loader=NAME)
    """
    submission = """
    seen = set()
    def double(x):
        assert 5 <= x.min() and x.max() <= 6 and x.numpy().tobytes() not in seen
        seen.add(x.numpy().tobytes())
        return x * (3 if len(x) == 7 else 2)
    def own(x):
        return -double(x)
    """
    result = bench.run(plugin, submission, **TIME | {"repeat": 3})
    assert statuses(result) == ONE_WRONG | {"own_0": "success"}
    assert result.cases["double_1"]["failure_type"] == "precision_mismatch"
