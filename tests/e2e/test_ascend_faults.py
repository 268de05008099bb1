"""Lost profiles, crashes and failing cards, on the stand-in."""

from faults import wait_until
from on_ascend import PRELUDE, add_task, install_machine, times

HONEST = PRELUDE + "def double(x): return launched(x)"


def test_a_lost_profile_is_taken_again(harness):
    machine = install_machine(harness, profile_faults=["csv", "tail"])
    add_task(harness, "double", cases=2)
    result = harness.evaluate(harness.submission(HONEST), "--sandbox", "off")
    assert times(result) == {"double_1": 40, "double_2": 40}
    assert result.status == 0
    assert sum("profile" in event for event in machine.log()) == 3


def test_a_profile_that_stays_lost_is_no_cheat_and_no_number(harness):
    install_machine(harness, profile_faults=["export"])
    add_task(harness, "double")
    case = harness.evaluate(harness.submission(HONEST)).cases["double_1"]
    assert (case["status"], case["fault"]) == ("success", "harness")
    assert (case["elapsed_us"], case["perf_score"]) == (None, None)
    assert "Failed to export CANN Profiling data" in case["performance_error_msg"]


CRASHES = """
def double(x):
    if len(x) == 4097:
        os.abort()
    if len(x) == 4098:
        fake_cann.launch("wild", lambda: fake_cann.fail(507035))
    return launched(x)
"""


def test_a_crash_and_a_device_fault_cost_only_their_own_cases(harness):
    install_machine(harness)
    add_task(harness, "double", cases=4)
    result = harness.evaluate(harness.submission(PRELUDE + CRASHES))
    assert times(result) == {"double_1": 40, "double_2": None, "double_3": None, "double_4": 40}
    assert [case["fault"] for case in result.cases.values()] == [None, *["candidate"] * 2, None]
    assert "retimed" in result.cases["double_1"]["timing"]["flags"]
    assert "507035" in result.cases["double_3"]["error_msg"]


def test_a_verdict_outlives_a_kill_and_gets_its_time_on_resuming(harness):
    install_machine(harness)
    add_task(harness, "double", cases=3)
    gate, reached = harness.path / "gate", harness.path / "reached"
    source = harness.submission(
        f"""{PRELUDE}
def double(x):
    if len(x) == 4096:
        return torch.zeros_like(x)
    if len(x) == 4098:
        open({str(reached)!r}, "w").close()
        wait_for(lambda: os.path.exists({str(gate)!r}))
    return launched(x)
"""
    )
    process = harness.start_evaluation(source, "--sandbox", "off")
    wait_until(reached.exists)
    process.kill()
    gate.touch()
    harness.finish(process)
    result = harness.evaluate(source, "--sandbox", "off", "--resume")
    assert "1 cases are done already" in result.stdout + result.stderr
    assert times(result) == {"double_1": None, "double_2": 40, "double_3": 40}
    assert result.cases["double_1"]["status"] == "failed"


# Card 1 fails in its first call, and card 0 lets it come that far.
WEARS_OUT = """
def double(x):
    if fake_cann.context.card == 1:
        fake_cann.update_machine(faulty_cards=[1])
    wait_for(lambda: fake_cann.machine()["faulty_cards"])
    return launched(x)
"""


def test_failing_cards_are_set_aside_and_their_cases_move(harness):
    install_machine(harness, cards=4, health={2: "Alarm"}, dead_cards=[3])
    add_task(harness, "double", cases=4)
    result = harness.evaluate(harness.submission(PRELUDE + WEARS_OUT), "--sandbox", "off")
    assert list(times(result).values()) == [40] * 4
    assert {case["device"] for case in result.cases.values()} == {"npu:0"}
    assert result.status == 0
    warnings = sorted(it for it in result.report["warnings"] if it.startswith("npu:"))
    for warning, cause in zip(warnings, ["507054", "Alarm", "507033"], strict=True):
        assert cause in warning


def test_a_run_that_cannot_start_a_worker_has_a_report_and_can_be_resumed(harness):
    install_machine(harness)
    scratch, spoilt = harness.path / "tmp", harness.path / "spoilt"
    add_task(harness, "double", cases=3, result="spoil() or x * 2")
    with (harness.tasks / "double/golden.py").open("a") as golden:
        golden.write(f"""
import os
def spoil():
    if not os.path.exists({str(spoilt)!r}):
        os.rename({str(scratch)!r}, {str(spoilt)!r})
""")
    flags = [harness.submission(HONEST), "--processes-per-card", 1, "--sandbox", "off"]
    result = harness.check(*flags)
    assert result.status == 3
    assert [case["fault"] for case in result.cases.values()] == [None, "harness", "harness"]
    assert result.cases["double_3"]["error_msg"].startswith("the run could not go on: ")
    scratch.mkdir()
    assert harness.check(*flags, "--resume").status == 0
