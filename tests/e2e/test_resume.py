"""Ctrl-C, SIGTERM and kill -9 lose no finished case, and --resume runs the rest."""

import random
import signal
import struct
import time
from types import SimpleNamespace

import pytest
from faults import (
    KERNEL,
    buildable,
    cases_run,
    copy_task,
    journals,
    leftovers,
    processes_of,
    verdicts,
    wait_until,
)


def frame_ends(journal):
    """Where each whole frame ends, by the format in docs/faults.md."""
    ends, end = [], 0
    while end + 16 <= len(journal):
        end += 16 + struct.unpack_from("=Q", journal, end)[0]
        ends.append(end)
    return [end for end in ends if end <= len(journal)]


@pytest.fixture(scope="module")
def story(shared_harness):
    """A run that gets Ctrl-C in the fourth of its five cases, and is then resumed."""
    harness = shared_harness
    gate, reached = harness.path / "gate", harness.path / "reached"
    wait = f"while os.path.exists('{gate}'): pathlib.Path('{reached}').touch(); time.sleep(0.01)"
    copy_task(harness, ["wrong", "wrong", "wrong", f"golden: {wait}", ""])
    (harness.tasks / "copy/library").mkdir()
    (harness.tasks / "copy/library/helper.py").touch()
    # A slow import, for a short --build-timeout to end.
    source = harness.submission(KERNEL + "time.sleep(0.2)")
    gate.touch()
    process = harness.start_evaluation(source)
    wait_until(reached.exists)
    process.send_signal(signal.SIGINT)
    partial = harness.finish(process)
    left = leftovers(harness)
    gate.unlink()
    (file,) = journals(harness)
    journal = file.read_bytes()
    resumed = harness.evaluate(source, "--resume")

    def resume(*flags, journal=journal):
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(journal)
        return harness.evaluate(source, "--resume", *flags)

    return SimpleNamespace(
        partial=partial, left=left, journal=journal, resumed=resumed, resume=resume
    )


def test_ctrl_c_writes_a_partial_report(story):
    report = story.partial.report
    assert story.partial.status == 3
    assert report["interrupted"] and report["summary"]["incomplete"]
    faults = [case["fault"] for case in story.partial.cases.values()]
    assert faults == ["candidate"] * 3 + ["harness"] * 2
    assert "--resume" in story.partial.stderr
    assert story.left == []


def test_resuming_runs_only_what_is_missing(story):
    assert cases_run(story.resumed) == [4, 5]
    assert story.resumed.status == 1
    assert not story.resumed.report["interrupted"]
    statuses = [case["status"] for case in story.resumed.cases.values()]
    assert statuses == ["failed"] * 3 + ["success"] * 2
    for name in cases_run(story.partial):
        assert story.resumed.cases[f"copy_{name}"] == story.partial.cases[f"copy_{name}"]


@pytest.mark.parametrize("frame", [0, 3])
def test_a_journal_cut_inside_a_frame_keeps_those_before(story, shared_harness, frame):
    ends = [0, *frame_ends(story.journal)]
    cut = random.Random(frame).randrange(ends[frame] + 1, ends[frame + 1])
    result = story.resume(journal=story.journal[:cut])
    assert cases_run(result) == list(range(max(frame, 1), 6))
    assert verdicts(result) == verdicts(story.resumed)
    assert journals(shared_harness) == []


def assert_refused(harness, result, changed):
    assert (result.status, result.report) == (2, None)
    assert f"these have changed: {changed}." in result.stderr
    assert len(journals(harness)) == 1
    assert leftovers(harness) == []


@pytest.mark.parametrize(
    ("flags", "changed"),
    [
        (["--repeat", 6], "repeat"),
        (["--no-perf"], "timed"),
        (["--case-id", 1], "case_id"),
        (["--torch-op-guard-mode", "off"], "torch_op_guard_mode"),
        (["--sandbox", "off"], "sandbox"),
    ],
)
def test_resuming_refuses_other_settings(story, shared_harness, flags, changed):
    assert_refused(shared_harness, story.resume(*flags), changed)


@pytest.mark.parametrize(
    ("pattern", "changed"),
    [
        ("submission/dist/*.whl", "submission"),
        ("tasks/copy/golden.py", "tasks"),
        ("tasks/copy/cases.yaml", "tasks"),
        ("tasks/copy/library/helper.py", "tasks"),
    ],
)
def test_resuming_refuses_other_files(story, shared_harness, pattern, changed):
    (file,) = shared_harness.path.glob(pattern)
    content = file.read_bytes()
    file.write_bytes(content + b"\n")
    result = story.resume()
    file.write_bytes(content)
    assert_refused(shared_harness, result, changed)


def test_a_failed_import_on_resuming_keeps_the_finished_cases(story, shared_harness):
    result = story.resume("--build-timeout", 0.001)
    assert result.report["result_stage"] == "compile_failed"
    assert [file.read_bytes() for file in journals(shared_harness)] == [story.journal]


def test_sigterm_in_a_call_does_not_blame_the_candidate(harness):
    copy_task(harness, ["", "", "spin"])
    process = harness.start_evaluation(harness.submission(KERNEL), "--no-perf")
    assert any(line.startswith("[2/3]") for line in process.stderr)
    process.terminate()
    result = harness.finish(process)
    assert (result.status, result.report["interrupted"]) == (3, True)
    assert [case["fault"] for case in result.cases.values()] == [None, None, "harness"]
    assert leftovers(harness) == []


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM], ids=lambda it: it.name)
def test_a_signal_in_the_build_does_not_fail_it(harness, sent):
    copy_task(harness, [""])
    process = harness.start_evaluation(buildable(harness, "touch started; sleep 600"))
    wait_until(lambda: any(harness.path.glob("tmp/*/submission/started")))
    process.send_signal(sent)
    result = harness.finish(process)
    assert (result.status, result.report["interrupted"]) == (3, True)
    assert result.report["result_stage"] != "compile_failed"
    assert leftovers(harness) == []


def test_a_run_that_is_killed_again_and_again_gets_to_its_end(harness):
    rng = random.Random(1)
    gate = harness.path / "gate"
    # The last case keeps a run from ending before its kill.
    last = f"golden: while os.path.exists('{gate}'): time.sleep(0.01)"
    faults = [*(rng.choice(["", "wrong", "golden: time.sleep(0.02)"]) for _ in range(60)), last]
    copy_task(harness, faults)
    arguments = [harness.submission(KERNEL), "--no-perf", "--resume"]
    bystander = harness.path / "tmp/kernel-bench-master"
    bystander.mkdir()

    def journalled():
        return sum(len(frame_ends(file.read_bytes())[1:]) for file in journals(harness))

    gate.touch()
    for done in [0, 0, *sorted(rng.sample(range(1, 50), 3))]:
        process = harness.start_evaluation(*arguments)
        # An earlier run may have got that far already; this one must leave files of its own.
        wait_until(lambda done=done: journalled() >= done)
        wait_until(lambda done=done: not done or len(processes_of(harness)) > 1)
        time.sleep(rng.uniform(0, 0.02 if done else 1))
        process.kill()
        reported = cases_run(harness.finish(process))
        assert max(reported, default=0) <= journalled()
        wait_until(lambda: not processes_of(harness))
    gate.unlink()
    assert len(leftovers(harness)) > 1

    done = journalled()
    result = harness.evaluate(*arguments)
    assert cases_run(result) == list(range(done + 1, len(faults) + 1))
    expected = ["precision_mismatch" if fault == "wrong" else None for fault in faults]
    assert [case["failure_type"] for case in result.cases.values()] == expected
    assert leftovers(harness) == [bystander]
    assert journals(harness) == []
