"""`kernel-bench doctor`, on this machine and on stand-in Ascend machines."""

import json

import pytest
from stand_in import AscendMachine


def doctor(harness, *flags):
    """The exit status, and the checks by subject."""
    result = harness.run("doctor", "--json", *flags)
    assert result.status in (0, 1), result.stderr
    return result.status, {check["subject"]: check for check in json.loads(result.stdout)}


def problems_in(checks):
    return {name: check["finding"] for name, check in checks.items() if check["level"] == "problem"}


def test_a_cpu_machine_is_tried_and_left_as_it_was(harness):
    result = harness.run("doctor", "--device", "cpu")
    assert result.status == 0, result.stdout
    lines = {line.split()[1]: line for line in result.stdout.splitlines() if line.startswith("ok")}
    assert {"Python", "PyTorch", "sandbox", "c++"} <= lines.keys()
    assert "copied 1 MiB in" in lines["cpu"]
    assert not harness.reports.exists()
    assert not [path for path in (harness.path / "home").rglob("*") if path.is_file()]


def test_each_card_gets_its_own_verdict(harness):
    AscendMachine(harness.path, harness.environment, cards=3, health={0: "Alarm"}, dead_cards=[2])
    status, checks = doctor(harness)
    assert status == 1
    assert problems_in(checks).keys() == {"npu:0", "npu:2"}
    assert "Alarm" in checks["npu:0"]["finding"]
    assert "507033" in checks["npu:2"]["finding"]
    assert "Ascend910B2: copied 1 MiB in" in checks["npu:1"]["finding"]
    assert checks["CANN"]["finding"].startswith("9.1.0")
    assert checks["operators"]["level"] == checks["anchors"]["level"] == "ok"


@pytest.mark.parametrize("mechanism", ["namespaces", "landlock"])
def test_a_toolkit_in_the_home_works_in_the_sandbox_without_vendor_operators(harness, mechanism):
    home = harness.path / "home"
    AscendMachine(home, harness.environment, vendor_operators=False)
    harness.environment["KERNEL_BENCH_SANDBOX"] = mechanism
    _, checks = doctor(harness)
    if checks["sandbox"]["level"] != "ok":
        pytest.skip(checks["sandbox"]["finding"])
    assert problems_in(checks) == {}
    assert checks["sandbox"]["finding"] == mechanism
    assert "copied 1 MiB in" in checks["npu:0"]["finding"]
    assert checks["operators"]["level"] == "warning"


def test_what_the_sandbox_hides_is_told_from_what_is_broken(harness):
    machine = AscendMachine(harness.path, harness.environment)
    (harness.path / "elsewhere").mkdir()
    (machine.toolkit / "bin/msprof").rename(harness.path / "elsewhere/msprof")
    harness.environment["PATH"] += f":{harness.path / 'elsewhere'}"
    (harness.path / "elsewhere/driver.cfg").touch()
    with (machine.site / "fake_cann.py").open("a") as runtime:
        runtime.write(f"open({str(harness.path / 'elsewhere/driver.cfg')!r}).close()\n")
    _, checks = doctor(harness)
    problems = problems_in(checks)
    assert "nothing can be timed" in problems["msprof"]
    assert "works only outside the sandbox" in problems["npu:0"]
    assert "driver.cfg" in problems["npu:0"]


def test_software_that_does_not_match_is_named_with_its_fix(harness):
    machine = AscendMachine(harness.path, harness.environment)
    metadata = next(machine.site.glob("torch_npu-*/METADATA"))
    metadata.write_text("Name: torch_npu\nVersion: 2.7.1.post2\n")
    status, checks = doctor(harness)
    assert status == 1
    assert problems_in(checks).keys() == {"torch_npu"}
    assert "needs PyTorch 2.7.1" in checks["torch_npu"]["finding"]
    assert "pip install 'torch-npu==" in checks["torch_npu"]["fix"]
    assert "released for CANN 8.5" in checks["CANN"]["finding"]
    assert checks["npu"]["finding"] == "was not tried"

    del harness.environment["ASCEND_HOME_PATH"]
    harness.environment["ASCEND_RT_VISIBLE_DEVICES"] = "5"
    _, checks = doctor(harness)
    assert "set_env.sh" in checks["CANN"]["fix"]
    assert "no NPU: ASCEND_RT_VISIBLE_DEVICES='5'" in problems_in(checks)["npu"]


def test_cards_that_work_only_alone_are_a_warning(harness):
    machine = AscendMachine(harness.path, harness.environment, cards=2)
    # Cards of different kinds are never used in one run.
    with (machine.site / "torch_npu/__init__.py").open("a") as module:
        module.write("torch.npu.get_device_name = lambda it: f'Ascend910B{2 + it.index}'\n")
    status, checks = doctor(harness, "--no-perf")
    assert status == 0
    assert "Ascend910B2" in checks["npu:0"]["finding"]
    assert "Ascend910B3" in checks["npu:1"]["finding"]
    assert "not beside the others" in checks["npu"]["finding"]


def test_a_card_that_does_not_exist_is_bad_usage(harness):
    AscendMachine(harness.path, harness.environment)
    result = harness.run("doctor", "--device-id", "1")
    assert result.status == 2
    assert "there is no npu:1" in result.stderr
