"""Several stand-in cards."""

import itertools

from on_ascend import PRELUDE, add_task, install_machine, times

# No worker gets through a call until all four have a case.
MEETS = """
open(f"{MEETING}/{os.getpid()}", "w").close()

def double(x):
    wait_for(lambda: len(os.listdir(MEETING)) >= 4)
    return launched(x, us=2000)
"""


def test_chosen_cards_share_the_cases_and_time_one_at_a_time(harness):
    machine = install_machine(harness, cards=8)
    harness.environment["ASCEND_RT_VISIBLE_DEVICES"] = "2,5,7"
    add_task(harness, "double", cases=8)
    meeting = harness.path / "meeting"
    meeting.mkdir()
    source = harness.submission(f"{PRELUDE}\nMEETING = {str(meeting)!r}\n{MEETS}")
    flags = ["--device-id", "0,2", "--processes-per-card", "2", "--sandbox", "off"]
    result = harness.evaluate(source, *flags)
    assert list(times(result).values()) == [2000] * 8
    assert {case["device"] for case in result.cases.values()} == {"npu:0", "npu:2"}

    tasks = [event for event in machine.log() if "start" in event]
    assert {task["card"] for task in tasks} == {2, 7}
    for card in [2, 7]:
        own = sorted((it for it in tasks if it["card"] == card), key=lambda it: it["start"])
        assert len({task["pid"] for task in own if task["name"] == "double_kernel"}) == 2
        for first, second in itertools.pairwise(own):
            assert first["end"] <= second["start"]


def test_a_card_that_is_not_visible_is_refused(harness):
    install_machine(harness, cards=8)
    harness.environment["ASCEND_RT_VISIBLE_DEVICES"] = "2,5"
    add_task(harness, "double")
    result = harness.evaluate(harness.submission(PRELUDE), "--device-id", "5")
    assert result.status == 2
    assert "there is no npu:5; the cards are 0, 1" in result.stderr
