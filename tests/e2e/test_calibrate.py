"""`kernel-bench calibrate`."""

import json

import pytest
from harness import ROOT
from on_ascend import add_task, install_machine

DOUBLE = "def double(x: Tensor):\n    return x + x"
PRODUCT = "def product(x: Tensor, w: Tensor):\n    return x @ w"
SIDE = 768


def calibrate(harness, *flags):
    return harness.run("calibrate", "--task-dir", harness.tasks, *flags)


def rows_of(result):
    return {line.split()[0]: line.split()[1:] for line in result.stdout.splitlines()[1:-1]}


def write_metadata(harness, name, text):
    file = harness.tasks / "metadata" / name
    file.parent.mkdir()
    file.write_text(text)
    return file


def test_eval_scores_against_what_was_measured(harness):
    # The golden's time depends on the values, and eval times a constant case on varied ones.
    golden = "import time\ndef double(x: Tensor):\n    time.sleep(0.03 * bool(x.any()))\n"
    harness.task("level1/double", golden + "    return x + x", [{"value_range": [0, 0]}])
    assert calibrate(harness, "--warmup", 0, "--repeat", 1).status == 0
    (file,) = (harness.tasks / "metadata").iterdir()
    entry = json.loads(file.read_text())["level1"]["double"]["1"]
    assert entry["baseline_raw_us"] > 20_000
    assert entry["baseline_perf_us"] == max(10 * entry["t_hw_us"], 10)

    result = harness.evaluate(harness.submission(DOUBLE), "--torch-op-guard-mode", "off")
    case = result.cases["level1/double_1"]
    assert case["t_hw_us"] == entry["t_hw_us"]
    assert case["baseline_perf_us"] == entry["baseline_perf_us"]
    assert file.name in json.dumps(case)


def test_bounds_for_an_ascend_part_are_merged_into_its_file(harness):
    square = {"input_shape": [[SIDE, SIDE]] * 2}
    cases = [{**square, "dtype": [dtype] * 2} for dtype in ["float32", "bfloat16"]]
    harness.task("level2/product", PRODUCT, cases, inputs=[{"name": "x"}, {"name": "w"}])
    harness.task("level1/double", DOUBLE, [{}, {"dtype": ["no dtype"]}])
    earlier = {
        "_metadata": {"by": "hand"},
        "Double": {"1": {"baseline_perf_us": 7, "T_HW_us": 1}},
        "level9": {"other": {"1": {"t_hw_us": 2}}},
    }
    file = write_metadata(harness, "910b2.json", "\ufeff" + json.dumps(earlier))

    result = calibrate(harness, "--hardware", "Ascend910B2")
    assert result.status == 3
    assert "double_2" in result.stderr
    rows = rows_of(result)
    assert rows["level1/double_1"][:4] == ["0", "64", "512", "memory"]
    assert rows["level2/product_1"][:4] == [str(2 * SIDE**3), "0", str(12 * SIDE**2), "matrix"]

    merged = json.loads(file.read_text())
    cube_us = 2 * SIDE**3 / 353.9e6
    assert merged["level2"]["product"] == {
        "1": {"baseline_perf_us": None, "t_hw_us": pytest.approx(4 * cube_us, rel=1e-4)},
        "2": {"baseline_perf_us": None, "t_hw_us": pytest.approx(cube_us, rel=1e-4)},
    }
    assert merged["Double"] == {"1": {"baseline_perf_us": 7, "T_HW_us": pytest.approx(512 / 1.6e6)}}
    assert (merged["level9"], merged["_metadata"]["by"]) == (earlier["level9"], "hand")


def test_baselines_are_measured_on_the_card(harness):
    install_machine(harness, cards=2)
    add_task(harness, "double", cases=2, anchors=None)
    harness.task(
        "raises", "def raises(x: Tensor):\n    assert x.device.type != 'npu'\n    return -x"
    )
    result = calibrate(harness, "--device-id", 1, "--repeat", 2)
    assert result.status == 3, result.stderr
    assert "raises_1: no baseline could be measured" in result.stderr
    written = json.loads((harness.tasks / "metadata/910b2.json").read_text())
    # The stand-in's profile gives every built-in kernel 25 us.
    bound = pytest.approx(2 * 4 * 4096 / 1.6e6)
    assert written["double"]["1"] == {
        "baseline_perf_us": 10,
        "t_hw_us": bound,
        "baseline_raw_us": 25,
    }
    assert (list(written["double"]), "raises" in written) == (["1", "2"], False)
    assert written["_metadata"]["kernel_bench"]["npu"] == "Ascend910B2"


def test_a_chip_without_known_peaks_keeps_the_bounds_of_its_file(harness):
    install_machine(harness, chip="Ascend910B1")
    harness.task("double", DOUBLE, [{}, {}])
    file = write_metadata(harness, "910b1.json", json.dumps({"double": {"1": {"t_hw_us": 2}}}))
    result = calibrate(harness, "--device", "npu")
    assert "double_2: the peaks of Ascend910B1 are not known" in result.stderr
    kept = {"t_hw_us": 2, "baseline_perf_us": 20, "baseline_raw_us": 25}
    assert json.loads(file.read_text())["double"] == {"1": kept}


def test_a_multi_card_case_is_traced_on_its_ranks(harness):
    harness.tasks = ROOT / "examples/multi_card/tasks"
    result = calibrate(harness, "--hardware", "910b2", "--cases", 1, "--output", "out.json")
    assert result.status == 0, result.stderr
    entry = json.loads((harness.path / "out.json").read_text())["matmul_all_reduce"]["1"]
    traffic_us = 4 * (64 * 128 + 128 * 96 + 64 * 96) / 1.6e6
    assert entry == {"baseline_perf_us": None, "t_hw_us": pytest.approx(traffic_us)}


def test_upstreams_flags_select_the_cases(harness):
    harness.task("double", DOUBLE, [{}, {}, {}])
    harness.task("other", "")
    text = json.dumps({"double": {"2": {"t_hw_us": 1}}})
    file = write_metadata(harness, "910b4.json", text)
    flags = ["--bench-root", harness.tasks, "--op", "double", "--cases", "2,3", "--device-id", 0]
    result = harness.run("calibrate", *flags, "--hardware", "910b4", "--skip-existing", "--dry-run")
    assert (result.status, list(rows_of(result))) == (0, ["double_3"])
    assert file.read_text() == text


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--hardware", "310p"], "no peaks are known for the hardware '310p'"),
        (["--hardware", "910b3"], "not a JSON object"),
        (["--output", "/proc/none/file.json"], "cannot write"),
    ],
)
def test_nothing_is_measured_for_a_bad_destination(harness, flags, complaint):
    harness.task("double", DOUBLE)
    file = write_metadata(harness, "910b3.json", '{"cut": ')
    result = calibrate(harness, *flags)
    assert (result.status, result.stdout, file.read_text()) == (2, "", '{"cut": ')
    assert complaint in result.stderr
