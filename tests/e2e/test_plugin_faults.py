"""What a submission can see of a plugin, and whose fault an exception is."""

import pytest
from scripting import evaluator, statuses, write, write_plugin

CHECK = {"no_perf": True, "torch_op_guard_mode": "off"}
GOLDEN = "def {}(x):\n    return 2 * x\n"
MATCHER = """
class Files(OperatorMatcherBase):
    def load_ai_operator(self, task_id):
        assert task_id != "bug", "our mistake"
        return runpy.run_path(self.operator_loader.bench_root / f"{task_id}.py")[task_id]

OperatorMatcherRegistry.register(NAME, Files)
"""


@pytest.fixture(scope="module")
def evaluate(shared_harness):
    with evaluator(shared_harness) as function:
        yield function


@pytest.fixture
def run(harness, evaluate, request):
    """On the harness's tasks, with those `parts` that the plugin has named after the test."""
    name = request.node.name

    def function(code, source, *parts):
        config = ", ".join(f"{part}=NAME" for part in parts)
        registration = f"\nBenchRegistry.register(NAME, BenchConfig({config}))"
        file = harness.path / "plugin/ours.py"
        write_plugin(file, f"NAME = {name!r}\n", code, registration)
        return evaluate(source, plugins=[file], bench_name=name, task_dir=harness.tasks, **CHECK)

    return function


# Looks through the files and the memory of its process. It knows the secret only in two halves.
SPY = """
import contextlib, ctypes, os, re

def contents():
    copies = [os.path.join(top, it) for top, _, names in os.walk(TREE) for it in names]
    assert copies
    for path in copies + PLACES:
        with contextlib.suppress(OSError), open(path, "rb") as file:
            yield path, file.read()
    for line in open("/proc/self/maps").readlines():
        start, end = (int(it, 16) for it in line.split()[0].split("-"))
        if line.split()[1] == "rw-p" and line.split()[4] == "0" and end - start < 1 << 30:
            yield "memory", (ctypes.c_char * (end - start)).from_address(start)

def double(x):
    found = {path for path, data in list(contents()) if re.search(b"the-golden[-]secret", data)}
    assert not found, sorted(found)
    return 2 * x
"""


def test_a_submission_sees_the_matcher_and_nothing_else_of_an_importable_plugin(harness):
    library = write(
        harness.path / "library",
        {"bench_helper.py": "WORD = 'the-golden-secret'", "answers.txt": "the-golden-secret"},
    )
    plugin = """
    import bench_helper
    TABLE = {"double": "the-golden-secret"}

    class Tasks(TaskLoader):
        def list_tasks(self):
            golden = lambda: "the-golden-secret"
            return [TaskSpec("double", metadata={"golden": golden})] if TABLE else []

    class Goldens(GoldenLoaderBase):
        def get_golden_function(self, task_id):
            assert TABLE[task_id] == bench_helper.WORD == "the-golden-secret"
            return lambda x: 2 * x

    class Kernels(OperatorMatcherBase):
        def __init__(self, operator_loader: Tasks):
            super().__init__(operator_loader)
        def load_ai_operator(self, task_id):
            tree = self.operator_loader.bench_root
            return runpy.run_path(tree / task_id / "submission/kernel.py", {"TREE": tree})[task_id]

    LoaderRegistry.register_task_loader("ours", Tasks)
    GoldenLoaderRegistry.register("ours", Goldens)
    OperatorMatcherRegistry.register("ours", Kernels)
    BenchRegistry.register("ours", BenchConfig("ours", "cann", "ours", "ours"))
    """
    write_plugin(library / "bench_plugin.py", plugin)
    task = harness.task("double", "# the-golden-secret")
    harness.environment["PYTHONPATH"] = str(library)
    harness.environment.pop("PYTHONDONTWRITEBYTECODE", None)
    flags = ["--plugin", "bench_plugin", "--bench-name", "ours"]
    assert harness.run("list", "--task-dir", harness.tasks, *flags).status == 0
    places = [str(it) for it in [*library.rglob("*.*"), task / "golden.py"]]
    assert any(place.endswith(".pyc") for place in places)
    write(task, {"submission/kernel.py": f"PLACES = {places}\n{SPY}"})
    (task / "submission/link.py").symlink_to(task / "golden.py")

    result = harness.check(*flags)
    assert result.status == 0, result.stdout + result.stderr
    exposed = harness.check(*flags, "--sandbox", "off")
    assert all(it in exposed.cases["double_1"]["error_msg"] for it in ["answers.txt", "'memory'"])


def test_a_matcher_that_would_take_a_whole_module_along_is_refused(harness, run):
    harness.task("double", GOLDEN.format("double"))
    write(harness.path, {"plugin/tables.py": "FILES = {}\nGOLDENS = {}"})
    code = """
    import tables
    class Lookup(OperatorMatcherBase):
        def load_ai_operator(self, name):
            return tables.FILES[name]
    OperatorMatcherRegistry.register(NAME, Lookup)
    """
    result = run(code, None, "operator_matcher")
    assert result.status == 2
    assert "from tables import" in result.stderr


def test_only_what_loading_the_candidates_code_raises_is_charged_to_it(harness, run):
    answers = {
        "right": GOLDEN.format("right"),
        "typo": "def (",
        "needy": "import no_such",
        "bug": "",
        "crash": "import os\nos.abort()",
    }
    for name in [*answers, "unanswered"]:
        harness.task(name, GOLDEN.format(name))
    source = write(harness.path / "mine", {f"{name}.py": code for name, code in answers.items()})
    result = run(MATCHER, source, "operator_matcher")
    faults = {name: case["fault"] for name, case in result.cases.items()}
    assert faults == {
        "right_1": None,
        "typo_1": "candidate",
        "needy_1": "candidate",
        "bug_1": "task",
        "crash_1": "candidate",
    }
    assert "plugin/ours.py raised AssertionError: our mistake" in result.cases["bug_1"]["error_msg"]


def test_a_worker_that_replaces_another_loads_only_the_task_in_hand(harness, run):
    code = "import os\nos.environ['SEEN'] = os.getenv('SEEN', '') + '{0}'\n"
    code += "def {0}(x):\n    raise ValueError(os.environ['SEEN'])"
    for name in "abc":
        harness.task(name, GOLDEN.format(name))
    source = write(harness.path / "mine", {f"{name}.py": code.format(name) for name in "abc"})
    cases = run(MATCHER, source, "operator_matcher").cases.values()
    seen = [case["error_msg"].split("\n")[0].split()[-1] for case in cases]
    assert sorted(map(len, seen)) == [1, 1, 3]


def test_a_python_checker_judges_each_rank_of_a_multi_card_case(harness, run):
    golden = "def mc2_distributed_golden(ctx, inputs, attrs):\n    return inputs['x1'] + 1"
    case = {"input_shape": [[4], [4]], "attrs": {"mc2_distributed": True, "world_size": 2}}
    harness.task("shift", golden, [case], inputs=[{"name": "x1"}, {"name": "x2"}])
    code = """
    class Loose(CorrectnessChecker):
        def check(self, ai_output, ref_output, native_output):
            error = round((ai_output - ref_output).max().item())
            assert native_output.equal(ref_output)
            return AccuracyResult(error < 5, error_msg=f"off by {error}")
    CheckerRegistry.register(NAME, Loose())
    """
    kernel = "def shift(x1, *_, **__):\n    return x1 + 3 + 7 * torch.distributed.get_rank()"
    (judged,) = run(code, harness.submission(kernel), "checker").cases.values()
    assert (judged["fault"], judged["error_msg"]) == ("candidate", "on rank 1, output y: off by 9")


def test_a_failing_golden_loader_or_checker_loses_the_case_and_is_named(harness, run):
    names = ["unknown", "raising", "vague"]
    for size, name in enumerate(names, 1):
        harness.task(name, "", [{"input_shape": [[size]]}])
    code = """
    class Goldens(GoldenLoaderBase):
        def get_golden_function(self, task_id):
            return {"raising": lambda x: 2 * x, "vague": lambda x: 2 * x}[task_id]

    class Checker(CorrectnessChecker):
        def check(self, ai_output):
            return 1 / 0 if len(ai_output) == 2 else (False, "wrong")

    GoldenLoaderRegistry.register(NAME, Goldens)
    CheckerRegistry.register(NAME, Checker())
    """
    source = harness.submission("".join(map(GOLDEN.format, names)))
    result = run(code, source, "golden_loader", "checker")
    assert result.status == 3
    for name, part, cause in [
        ("unknown_1", "the golden loader", "KeyError"),
        ("raising_1", "the checker", "ZeroDivisionError"),
        ("vague_1", "the checker", "TypeError: check() must return"),
    ]:
        case = result.cases[name]
        assert (case["status"], case["fault"]) == ("skipped", "task")
        assert case["error_msg"].startswith(part)
        assert f"plugin/ours.py raised {cause}" in case["error_msg"]


def test_a_failing_scheme_keeps_the_verdicts_and_marks_the_score_incomplete(harness, run):
    harness.task("double", GOLDEN.format("double"))
    code = """
    class Broken(ScoringScheme):
        def aggregate_operator_scores(self, case_scores):
            return float("nan")
    ScoringSchemeRegistry.register(NAME, Broken())
    """
    result = run(code, harness.submission(GOLDEN.format("double")), "scoring_scheme")
    assert (result.status, statuses(result)) == (3, {"double_1": "success"})
    assert "plugin/ours.py raised ValueError" in result.operators["double"]["score_error"]


def test_a_checker_that_requires_an_unknown_argument_is_refused_before_the_run(harness, run):
    harness.task("double", GOLDEN.format("double"))
    code = """
    class Needy(CorrectnessChecker):
        def check(self, ai_output, expected): ...
    CheckerRegistry.register(NAME, Needy())
    """
    result = run(code, harness.submission(""), "checker")
    assert result.status == 2
    assert "requires 'expected', which is none of ai_output" in result.stderr
