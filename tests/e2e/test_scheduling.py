"""Which cases run, where, and whose fault it is when they cannot."""

from faults import wait_until
from on_ascend import PRELUDE, add_task, install_machine, times

SECOND_IS_WRONG = """
def double(x):
    return x * (3 if len(x) == 4097 else 2)
"""


def statuses(result):
    return [case["status"] for case in result.cases.values()]


def test_the_cases_after_the_first_failure_are_not_run(harness):
    add_task(harness, "double", cases=4)
    result = harness.check(harness.submission(SECOND_IS_WRONG), "--stop-at-first-failure")
    assert statuses(result) == ["success", "failed", "cascade", "cascade"]
    assert result.status == 1


def test_a_case_that_was_prepared_ahead_is_not_run_after_a_failure(harness):
    install_machine(harness)
    add_task(harness, "double", cases=3)
    source = harness.submission(PRELUDE + "def double(x): return torch.zeros_like(x)")
    result = harness.check(source, "--stop-at-first-failure", "--processes-per-card", "1")
    assert statuses(result) == ["failed", "cascade", "cascade"]


HOLDS_ITS_PROFILE = """
def double(x):
    return torch.zeros_like(x) if len(x) == 4097 else launched(x)

def hold(*arguments):
    open(f"{HERE}/reached", "w").close()
    wait_for(lambda: os.path.exists(f"{HERE}/gate"))
    return record(*arguments)

record, torch_npu._capture.record = torch_npu._capture.record, hold
"""


def test_a_resumed_run_remembers_its_first_failure(harness):
    """The pass still gets its time, and the case after the failure stays out."""
    install_machine(harness)
    add_task(harness, "double", cases=3)
    source = harness.submission(f"{PRELUDE}\nHERE = {str(harness.path)!r}\n{HOLDS_ITS_PROFILE}")
    flags = [source, "--sandbox", "off", "--stop-at-first-failure"]
    process = harness.start_evaluation(*flags)
    wait_until((harness.path / "reached").exists)
    process.kill()
    harness.finish(process)
    (harness.path / "gate").touch()
    # Without its last frame, the journal is that of a run that was killed just after the failure.
    (journal,) = (harness.reports / ".journals").iterdir()
    journal.write_bytes(journal.read_bytes()[:-1])
    result = harness.evaluate(*flags, "--resume")
    assert statuses(result) == ["success", "failed", "cascade"]
    assert times(result)["double_1"] == 40


TELLS_WHAT_IT_SAW = """
seen = set()

def double(x):
    seen.add(len(x))
    return launched(x)

def tell(*arguments):
    raise RuntimeError(f"saw {sorted(seen)}")

torch_npu._capture.record = tell
"""


def test_a_public_cases_profile_knows_no_hidden_case(harness):
    install_machine(harness)
    add_task(harness, "double")
    result = harness.evaluate(harness.submission(PRELUDE + TELLS_WHAT_IT_SAW), "--hidden", "2")
    assert "saw [4096]" in result.cases["double_1"]["performance_error_msg"]


def test_a_fault_that_the_import_leaves_behind_is_not_the_cards(harness):
    install_machine(harness)
    add_task(harness, "double")
    code = """
fake_cann.launch("wild", lambda: fake_cann.fail(507035))

def double(x):
    return launched(x)
"""
    result = harness.check(harness.submission(PRELUDE + code))
    assert result.cases["double_1"]["fault"] == "candidate"
    assert not [it for it in result.report["warnings"] if "set aside" in it]


def test_an_import_that_fails_under_the_profile_earns_no_pass(harness):
    install_machine(harness)
    add_task(harness, "double", cases=2)
    code = f"""
with open({str(harness.path / "imports")!r}, "a") as count:
    count.write(".")
    assert count.tell() != 2, "the second import fails"

def double(x):
    assert len(x) != 4096
    y = torch.empty_like(x)
    fake_cann.write(y, fake_cann.read(x) * 2)
    return y
"""
    case = harness.evaluate(harness.submission(PRELUDE + code), "--sandbox", "off").cases[
        "double_2"
    ]
    assert (case["status"], case["fault"]) == ("failed", "candidate")


def test_working_in_place_does_not_excuse_computing_on_the_host(harness):
    install_machine(harness)
    add_task(harness, "double", result="x.mul_(2)", elements=2 << 20)
    code = "def double(x):\n    fake_cann.write(x, fake_cann.read(x) * 2)\n    return x"
    case = harness.evaluate(harness.submission(PRELUDE + code)).cases["double_1"]
    assert "SUB-BEH-004" in (case["error_msg"] or "")


def test_a_case_that_ruins_cards_gets_two_and_spare_cards_step_in(harness):
    """One case has one station, so each further card is a spare."""
    install_machine(harness, cards=4)
    add_task(harness, "double")
    code = """
def double(x):
    ruined = fake_cann.machine()["faulty_cards"]
    fake_cann.update_machine(faulty_cards=[*ruined, fake_cann.context.card])
    return launched(x)
"""
    result = harness.check(harness.submission(PRELUDE + code), "--sandbox", "off")
    set_aside = sorted(it[:5] for it in result.report["warnings"] if "set aside" in it)
    assert set_aside == ["npu:0", "npu:1"]
    case = result.cases["double_1"]
    assert case["fault"] == "harness"
    assert "2 cards stopped working" in case["error_msg"]
