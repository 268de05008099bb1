"""`kernel-bench check-submission`."""

import pytest

SCALE = "def {}(x: Tensor, factor: float = 2.0, bias: Tensor | None = None):\n    return x * factor"
OPERATORS = ["right", "renamed", "positional", "greedy", "typed", "softmax", "unasked"]
MISTAKES = """
def right(x, factor, bias=None, spare=0): raise RuntimeError("never called")
def renamed(input, factor): ...
def positional(x, /, **keywords): ...
def greedy(x, factor, bias): ...
def typed(**keywords): ...
def sofmax(x, factor): ...
def launch_everything(): ...

_library = torch.library.Library("cann_bench", "DEF")
_library.define("typed(Tensor x, int factor, Tensor? bias=None) -> Tensor")
_library.impl("typed", typed, "CPU")
"""
FOUND = {
    "ok": ["right: cann_bench.right"],
    "warning": ["'launch_everything' matches no operator", "renamed takes no keyword 'bias'"],
    "problem": [
        "cann_bench.renamed takes no keyword 'x' (in every case)",
        "cann_bench.renamed requires 'input'",
        "cann_bench.positional takes 'x' by position only",
        "cann_bench.greedy requires 'bias'",
        "torch.ops.cann_bench.typed declares 'factor' as int, but is passed float (case 2)",
        "'sofmax' matches no operator; did you mean 'softmax'?",
    ],
}
REGISTRATION = """
TORCH_LIBRARY_FRAGMENT(cann_bench, m) {
  // m.def("right(Tensor old) -> Tensor");
  m.def("typed(Tensor input, "
        "float factor) -> Tensor");
  m.def("greedy(Tensr x) -> Tensor");
}
"""


def check(harness, *arguments):
    return harness.run("check-submission", "--task-dir", harness.tasks, *arguments)


def lines(result, kind):
    return [line for line in result.stdout.splitlines() if line.startswith(kind)]


def assert_found(result, kind, texts):
    assert [text for text in texts if text not in "\n".join(lines(result, kind))] == []


def make_suite(harness):
    for name in OPERATORS:
        harness.task(name, SCALE.format(name), [{"attrs": {"factor": f}} for f in (2, 0.5)])


def write_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)
    return directory


@pytest.mark.parametrize("flags", [[], ["--no-build"]])
def test_every_problem_is_reported_at_once(harness, flags):
    make_suite(harness)
    result = check(harness, harness.submission(MISTAKES), *flags)
    assert result.status == 1
    for kind, texts in FOUND.items():
        assert_found(result, kind, texts)
    assert (len(lines(result, "problem")), len(lines(result, "ok"))) == (len(FOUND["problem"]), 1)


def test_a_right_submission_passes_without_seeing_the_tasks(harness):
    task = harness.task("right", SCALE.format("right") + "\ndef get_input(x): return [x, None]")
    code = f"""
    import os
    assert not os.access("{task}/golden.py", os.R_OK) or not open("{task}/golden.py").read()
    _library = torch.library.Library("cann_bench", "DEF")
    _library.define("right(Tensor x, Tensor? bias, Scalar factor) -> Tensor")
    _library.impl("right", print, "PrivateUse1")
    """
    result = check(harness, harness.submission(code))
    assert result.status == 0, result.stdout
    assert lines(result, "ok") == ["ok         right: torch.ops.cann_bench.right"]


def test_a_forgotten_impl_is_a_problem_and_a_multi_card_task_is_not(harness):
    harness.task("right", SCALE.format("right"))
    harness.task("ranked", "", [{"attrs": {"mc2_distributed": True}}])
    code = """
    def ranked(*arguments): ...
    torch.library.define("cann_bench::right", "(Tensor x, float factor, Tensor? bias) -> Tensor")
    """
    result = check(harness, harness.submission(code))
    assert result.status == 1
    assert_found(result, "problem", ["right has a def() but no impl()"])
    assert_found(result, "ok", ["cann_bench.ranked (a multi-card task"])


def test_the_sources_are_read_when_the_build_fails(harness):
    make_suite(harness)
    files = {
        "build.sh": "echo 'no compiler here'; exit 7",
        "cann_bench/__init__.py": "from .ops import *\nfrom .broken import other",
        "cann_bench/ops.py": "def right(x, factor=1, *, bias=None): ...",
        "cann_bench/broken.py": "def other(:",
        "csrc/ops/typed/plugin.cpp": REGISTRATION,
        "csrc/ops/softmax/kernel.cpp": "",
    }
    result = check(harness, write_files(harness.path / "source", files))
    assert (result.status, "no compiler here" in result.stdout) == (1, True)
    assert_found(result, "ok", ["right: cann_bench.right"])
    problems = [
        "build.sh",
        "cann_bench/broken.py:1:",
        "PyTorch refuses the schema 'greedy(Tensr x) -> Tensor'",
        "torch.ops.cann_bench.typed takes no keyword 'x'",
        "csrc/ops/softmax exists, but 'softmax' is not exported",
    ]
    assert_found(result, "problem", problems)


def test_a_bad_layout_and_a_broken_task_do_not_end_the_check(harness):
    make_suite(harness)
    harness.task("right", "import missing_package")
    files = {"cann_bench/__init__.py": "def right(x): ..."}
    source = write_files(harness.path / "source", files)
    result = check(harness, source, "--operator", "right,unasked")
    assert result.status == 3
    assert_found(result, "unchecked", ["missing_package"])
    assert_found(result, "problem", ["needs a build.sh", "'unasked' is not exported"])


def test_a_missing_directory_is_bad_usage(harness):
    make_suite(harness)
    assert check(harness, "nowhere").status == 2
