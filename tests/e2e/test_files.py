"""Tasks as people save them, in folders as people name them."""

import codecs
import json

import pytest
from harness import Harness

ODD_NAME = "我的 résumé (v2), it's #1 & 100%"
GOLDEN = "def scale(x: Tensor, k: int = 1): '缩放'; return x * k"
ATTRS = [{"name": "k", "default": 1}]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Home, cache, TMPDIR, reports, tasks, the submission and the current directory lie in it."""
    directory = tmp_path_factory.mktemp("files") / ODD_NAME
    directory.mkdir()
    harness = Harness(directory)
    task = harness.task("第 1 级/scale", GOLDEN, [{"attrs": {"k": 3}}], attrs=ATTRS)
    for file in task.iterdir():
        file.write_bytes(codecs.BOM_UTF8 + file.read_bytes().replace(b"\n", b"\r\n"))
    (task / "cases.csv").write_text("case_id;input_shape;dtype\n1;[8];float32\n")
    gbk = harness.task("gbk", GOLDEN.replace("scale", "gbk")) / "golden.py"
    gbk.write_bytes(gbk.read_text().encode("gbk"))
    source = harness.submission("def scale(x, k): return x * 3\ngbk = scale", name="内核 é")
    return harness.evaluate(source, "--hidden", 1, "--torch-op-guard-mode", "off")


def test_folders_may_have_any_name(saved):
    case = saved.cases["第 1 级/scale_1"]
    assert (case["status"], case["inputs"]) == ("success", "float32[64]"), saved.stderr
    assert case["elapsed_us"] > 0 and case["t_hw_us"] > 0
    assert saved.report["settings"]["sandbox"] != "off"
    assert saved.report["hidden"]["operators"][-1]["passed_cases"] == 1


def test_an_edited_copy_of_the_cases_is_pointed_out(saved):
    (warning,) = [it for it in saved.report["warnings"] if "cases.csv" in it]
    assert f"{ODD_NAME}/tasks/第 1 级/scale/cases.csv: differs from cases.yaml in case 1" in warning
    assert warning in saved.stdout


def test_a_golden_in_another_encoding_names_its_line(saved):
    case = saved.cases["gbk_1"]
    assert case["fault"] == "task"
    assert "golden.py" in case["error_msg"] and "line 3" in case["error_msg"]
    assert "utf-8" in case["error_msg"].lower()


def test_a_relative_task_dir_is_the_users_own_if_they_have_one(harness):
    def listed(directory):
        result = harness.run("list", "--json", "--task-dir", directory)
        return [it["rel_path"] for it in json.loads(result.stdout or "[]")], result.stderr

    harness.task("mine", GOLDEN)
    assert listed("tasks") == (["mine"], "")
    assert listed(".") == (["tasks/mine"], "")
    assert listed("examples/tasks") == (["add", "sqrt"], "")
    tasks, message = listed("tasks/level1")
    assert not tasks and "tasks/level1: no such task directory" in message
