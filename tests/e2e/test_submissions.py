"""Building, installing and finding a submission's operators."""

import os
import sys
import sysconfig
from pathlib import Path

import pytest
from operators import assert_refused, run_program

CANDIDATE = "def double(x): return x * 2\n"
PACK = "mkdir dist; python3 -m zipfile -c dist/cann_bench-1.0-py3-none-any.whl cann_bench\n"


@pytest.fixture(autouse=True)
def double(harness):
    harness.task("double", "def double(x: Tensor): return x * 2", cases=[{}, {}])


def buildable(harness, script, files=None):
    source = harness.path / "mes noyaux é"
    files = {"build.sh": script, "cann_bench/__init__.py": CANDIDATE, **(files or {})}
    for name, content in files.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(content)
    return source


def contents(directory):
    return {file: file.is_file() and file.read_bytes() for file in directory.rglob("*")}


def test_a_build_is_private_and_cached_by_content(harness):
    script = (
        f"set -e; test $# = 0; test ! -e dist; test $(command -v python3) -ef '{sys.executable}'\n"
        f"echo $RANDOM$RANDOM$RANDOM; echo warned >&2; touch litter; rm setup.py\n{PACK}"
    )
    harness.environment["PATH"] = os.defpath
    source = buildable(harness, script, {"setup.py": "", "dist/cann_bench-0.whl": "stale"})
    before, log = contents(source), source / "_compile.log"
    assert harness.check(source).status == 0
    first = log.read_bytes()
    assert b"warned" in first
    assert contents(source) == {**before, log: first}

    log.unlink()
    assert harness.check("--source-dir", source).status == 0
    assert log.read_bytes() == first

    (source / "cann_bench/__init__.py").write_text("def double(x): return x * 3")
    assert harness.check(source).status == 1
    assert log.read_bytes() != first
    assert list((harness.path / "tmp").iterdir()) == []


def test_a_script_that_installs_leaves_the_environment_alone(harness):
    setup = "import setuptools; setuptools.setup(name='cann_bench', packages=['cann_bench'])"
    script = (
        "set -e; python3 setup.py -q bdist_wheel\n"
        "pip install --force-reinstall --no-deps --no-index dist/*.whl"
    )
    result = harness.check(buildable(harness, script, {"setup.py": setup}), "--sandbox", "off")
    assert result.status == 0, result.stdout
    assert result.report["settings"]["sandbox"] == "off"
    assert list(Path(sysconfig.get_path("purelib")).glob("cann_bench*")) == []


def test_a_failed_build_costs_its_operators_and_shows_the_compilers_words(harness):
    for name in ["half", "unsubmitted"]:
        harness.task(name, "")
    files = {
        f"csrc/ops/{name}/op.c": f"int f() {{ return {name}_typo; }}" for name in ["double", "half"]
    }
    source = buildable(harness, "cc -fdiagnostics-color=always -c csrc/ops/*/op.c", files)
    result = harness.evaluate(source)
    assert (result.status, result.report["overall_score"]) == (1, 0)
    assert list(result.operators) == ["double", "half"]
    assert "half_typo" in result.operators["half"]["compilation_error"]
    assert "double_typo" not in result.operators["half"]["compilation_error"]
    for case in result.operators["double"]["cases"]:
        assert case["status"] == "cascade"
        assert case["error_msg"].startswith("compile failed: csrc/ops/double/op.c:1:")
    for text in [result.stdout, *(file.read_text() for file in harness.reports.glob("run.*"))]:
        assert "half_typo" in text or "half\\_typo" in text


@pytest.mark.parametrize(
    ("script", "flags", "headline", "detail"),
    [
        ("seq 99; echo last words", [], "no wheel in dist/", "last words"),
        ("echo last words; sleep 600", ["--build-timeout", 1], "build.sh", "build.sh"),
        ("mkdir dist; echo junk >dist/cann_bench-1.whl", [], "cannot install", "zip"),
        ("echo import absent >cann_bench/__init__.py; " + PACK, [], "'absent'", "__init__.py"),
    ],
    ids=["no wheel", "hang", "install", "import"],
)
def test_other_failures_are_reported_like_a_failed_build(harness, script, flags, headline, detail):
    result = harness.check(buildable(harness, script), *flags)
    assert (result.status, result.report["result_stage"]) == (1, "compile_failed")
    assert headline in result.cases["double_1"]["error_msg"]
    assert detail in result.stdout
    assert result.operators["double"]["score"] == 0


def test_operators_are_found_under_every_form_of_their_name(harness):
    names = {
        "ROIPool": "r_o_i_pool",
        "ROIAlign": "roi_align",
        "Pool3D": "pool_3_d",
        "Conv2D": "conv_2d",
        "TopK": "topk",
        "ArgMax": "ArgMax",
        "Other": "by_schema",
    }
    for name, function in names.items():
        schema = {"schema": "by_schema(Tensor x) -> Tensor"} if name == "Other" else {}
        golden = function if schema else name.lower()
        harness.task(name, f"def {golden}(x: Tensor): return -x", **schema)
    harness.task("Unsubmitted", "")
    source = harness.submission(
        f"{' = '.join(names.values())} = lambda x: -x\n"
        "class Unsubmitted: pass\n"
        "def double(x): return x * 3\n"
        "library = torch.library.Library('cann_bench', 'DEF')\n"
        "library.define('double(Tensor x) -> Tensor')\n"
        "library.impl('double', lambda x: x * 2, 'CPU')\n"
    )
    before = contents(source)
    result = harness.check(source)
    assert result.status == 0, result.stdout
    assert {name: it["target"] for name, it in result.operators.items()} == {
        "double": "torch.ops.cann_bench.double",
        **{name: f"cann_bench.{function}" for name, function in names.items()},
    }
    assert contents(source) == before


def test_file_names_need_not_fit_the_locale(harness):
    odd = harness.path / os.fsdecode(b"caf\xe9")
    odd.mkdir()
    harness.tasks = harness.tasks.rename(odd / "tasks")
    harness.environment |= {"LC_ALL": "C", "TMPDIR": str(odd)}
    result = harness.check(harness.submission("from .é import double", files={"é.py": CANDIDATE}))
    assert result.status == 0, result.stdout


def test_no_match_lists_the_exports_and_the_nearest_operators(harness):
    result = harness.check(harness.submission("def dubble(x): pass"))
    assert_refused(result, "dubble (nearest operator: double)")


def test_the_installed_package_is_used_without_a_source_or_with_skip_install(harness):
    harness.environment["PYTHONPATH"] = buildable(harness, "exit 1").name
    for flags in [[], [harness.submission("def double(x): pass"), "--skip-install"]]:
        result = harness.check(*flags)
        assert (result.status, result.report["submission"]) == (0, None), result.stdout
    assert not list(harness.path.rglob("__pycache__"))


def test_a_package_in_the_current_directory_is_not_an_installed_one(harness):
    words = [sys.executable, "-m", "kernel_eval.cli", "eval", "--task-dir", harness.tasks]
    assert_refused(run_program(harness, *words, cwd=buildable(harness, "")), "--source-dir")


def test_a_directory_that_is_no_submission_is_refused(harness):
    assert_refused(harness.check(harness.tasks), "build.sh", "dist/")
    assert_refused(harness.check("absent"), "absent")
