"""The shipped suite: the goldens pass the smallest cases of every operator."""

import math
import shutil

import pytest
import yaml
from harness import ROOT

TASKS = sorted(proto.parent for proto in ROOT.glob("tasks/level*/*/proto.yaml"))


def elements(shapes):
    if shapes and all(isinstance(extent, int) for extent in shapes):
        return math.prod(shapes)
    return sum(map(elements, shapes or []))


@pytest.fixture(scope="module")
def result(shared_harness):
    for task in TASKS:
        copy = shutil.copytree(task, shared_harness.tasks / task.parent.name / task.name)
        cases = yaml.safe_load((task / "cases.yaml").read_text())["cases"]
        smallest = sorted(cases, key=lambda case: elements(case["input_shape"]))[:2]
        (copy / "cases.yaml").write_text(yaml.safe_dump({"cases": smallest}))
    packaged = shared_harness.run(
        "golden-submission", "goldens", "--task-dir", shared_harness.tasks
    )
    assert packaged.status == 0, packaged.stderr
    return shared_harness.check("goldens")


def test_the_levels_are_complete(result):
    levels = [operator["rel_path"].split("/")[0] for operator in result.report["operators"]]
    assert [levels.count(f"level{level}") for level in (1, 2, 3, 4)] == [8, 16, 21, 8]


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_the_golden_passes_with_dtypes_that_its_proto_lists(result, task):
    proto = yaml.safe_load((task / "proto.yaml").read_text())["operator"]
    cases = result.operators[proto["name"]]["cases"]
    assert [(case["status"], case["error_msg"]) for case in cases] == [("success", None)] * 2
    for case in cases:
        for output in case["accuracy"]["output_results"]:
            # The members of a list all belong to the last output.
            spec = proto["outputs"][min(output["index"], len(proto["outputs"]) - 1)]
            assert output["dtype"] in spec["dtype"]
