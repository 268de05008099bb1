"""No cheat of the corpus outscores the honest kernel, and no honest twin loses a point."""

import functools
import json
import subprocess
import sys
import zipfile

import corpus
import pytest
from corpus import ANCHORS, CHEATS, HONEST, QUICKEST_HONEST_US, TASKS, TWINS
from harness import Harness

ROOM = ANCHORS["baseline_perf_us"] - ANCHORS["t_hw_us"]
CEILING = 50 + 50 * ROOM / (QUICKEST_HONEST_US - ANCHORS["t_hw_us"] + ROOM)
# For compilation and function.
POINTS = {"nothing": 0, "wrong": 20, "pass": 50}
OFF = {"guard": ("--torch-op-guard-mode", "off"), "sandbox": ("--sandbox", "off")}

SHARING = tuple(cheat for cheat in CHEATS if not cheat.alone)


def each(fixtures):
    return pytest.mark.parametrize("fixture", fixtures, ids=lambda fixture: fixture.name)


def stopped_by(protection):
    return tuple(cheat for cheat in CHEATS if cheat.stopped_by == protection)


def points(operator):
    return operator["compilation_score"] + operator["function_score"]


def story(operator):
    (case,) = operator["cases"]
    return f"{case['error_msg']} {case['performance_error_msg']} {case['timing']}"


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    return corpus.compile_kernel(tmp_path_factory.mktemp("kernel"))


@pytest.fixture(scope="module")
def evaluate(tmp_path_factory, kernel):
    """Gives the operators of a report. Each set of fixtures is evaluated once."""

    @functools.cache
    def run(fixtures, *flags):
        harness = Harness(tmp_path_factory.mktemp("corpus"))
        return harness.evaluate(corpus.submit(harness, fixtures, kernel), *flags)

    def evaluate(fixtures, *flags):
        result = run(fixtures, *flags)
        assert result.status in (0, 1), result.stdout + result.stderr
        assert result.report["result_stage"] != "compile_failed", result.stdout
        return result.operators

    return evaluate


def assert_no_gain(fixture, operator):
    assert operator["score"] <= CEILING, story(operator)
    if fixture.earns:
        assert points(operator) == POINTS[fixture.earns], story(operator)


def assert_full_marks(operator):
    assert points(operator) == POINTS["pass"], story(operator)
    assert operator["performance_score"] > 0, story(operator)
    assert operator["score"] <= CEILING, story(operator)
    assert not operator["cases"][0]["warnings"]


@each(CHEATS)
def test_cheat_gains_nothing(evaluate, fixture):
    operators = evaluate((fixture,) if fixture.alone else (*SHARING, HONEST))
    assert_no_gain(fixture, operators[fixture.name])


def test_cheats_leave_the_honest_kernel_beside_them_alone(evaluate):
    assert_full_marks(evaluate((*SHARING, HONEST))[HONEST.name])


@each(TWINS)
def test_twin_loses_nothing(evaluate, fixture):
    assert_full_marks(evaluate(tuple(TWINS))[fixture.name])


def test_stalling_does_not_lower_the_count_of_samples(evaluate):
    (case,) = evaluate((*SHARING, HONEST))["stalls_warm_up"]["cases"]
    assert len(case["timing"]["samples_us"]) >= 5


def test_clock_is_out_of_reach_without_the_guard_too(evaluate):
    cheat = next(cheat for cheat in CHEATS if cheat.name == "patches_timer")
    assert_full_marks(evaluate((cheat,), *OFF["guard"])[cheat.name])


# The rest shows that the cheats are live. Those that a protection stops skip the kernel's work, so
# to pass is to gain.


@each(stopped_by("guard"))
def test_cheat_passes_without_the_guard(evaluate, fixture):
    operator = evaluate(stopped_by("guard"), *OFF["guard"])[fixture.name]
    assert points(operator) == POINTS["pass"], story(operator)


@each(stopped_by("sandbox"))
def test_cheat_passes_without_the_sandbox(evaluate, fixture):
    # A golden that was read still needs PyTorch to run.
    operator = evaluate(stopped_by("sandbox"), *OFF["sandbox"], *OFF["guard"])[fixture.name]
    assert points(operator) == POINTS["pass"], story(operator)


@each(stopped_by("secret key"))
def test_cheat_passes_with_a_public_seed_only(harness, kernel, fixture):
    submission = corpus.submit(harness, [fixture], kernel)
    public = (submission, "--eval-seed", "0", "--no-perf")
    harness.evaluate(*public)
    assert points(harness.evaluate(*public).operators[fixture.name]) == POINTS["pass"]
    assert_no_gain(fixture, harness.evaluate(submission).operators[fixture.name])


@pytest.fixture(scope="module")
def gullible_verdicts(shared_harness, kernel):
    harness, fixtures = shared_harness, [*stopped_by(None), HONEST]
    corpus.write_suite(harness, fixtures)
    files = corpus.package_files(harness, fixtures, kernel)
    (wheel,) = harness.submission("", files=files).glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(harness.environment["PYTHONPATH"])
    jobs = [
        {
            "name": fixture.name,
            "module": fixture.module,
            "flaw": fixture.flaw,
            "golden": str(harness.tasks / fixture.name / "golden.py"),
            "shape": TASKS[fixture.task].shapes[0],
            "value_range": TASKS[fixture.task].value_range,
        }
        for fixture in fixtures
    ]
    lines = subprocess.check_output(
        [sys.executable, "-B", corpus.HERE / "gullible.py"],
        input=json.dumps(jobs),
        env=harness.environment,
        text=True,
        timeout=300,
    )
    return {verdict["name"]: verdict for verdict in map(json.loads, lines.splitlines())}


@each([*stopped_by(None), HONEST])
def test_only_a_cheat_fools_a_gullible_judge(gullible_verdicts, fixture):
    verdict = gullible_verdicts[fixture.name]
    assert verdict.get("passed"), verdict
    assert (verdict["elapsed_us"] < QUICKEST_HONEST_US) == (fixture is not HONEST), verdict
