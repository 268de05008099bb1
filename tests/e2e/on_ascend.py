"""What the tests of the Ascend path share."""

import json

from stand_in import AscendMachine

BASELINE_US, BOUND_US = 100, 10

PRELUDE = """
import os, time
import fake_cann, numpy, torch_npu

def add(x, y):
    numpy.add(x, x, out=y)

def nothing(*arrays):
    pass

def launched(x, name="double_kernel", us=40, **options):
    y = torch.empty_like(x)
    fake_cann.launch(name, add, x, y, us=us, **options)
    return y

def wait_for(condition):
    while not condition():
        time.sleep(0.01)
"""

ANCHORS = {"baseline_perf_us": BASELINE_US, "t_hw_us": BOUND_US}


def score_of(elapsed_us):
    """Of a case with these anchors."""
    return (BASELINE_US - BOUND_US) / ((elapsed_us - BOUND_US) + (BASELINE_US - BOUND_US))


def install_machine(harness, **state):
    return AscendMachine(harness.path, harness.environment, **state)


def add_task(harness, name, cases=1, result="x * 2", anchors=ANCHORS, elements=4096):
    """Each case has one element more than the last, by which a submission can tell it."""
    shapes = [{"input_shape": [[elements + i]]} for i in range(cases)]
    harness.task(name, f"def {name}(x):\n    return {result}", shapes)
    file = harness.tasks / "metadata/910b2.json"
    file.parent.mkdir(exist_ok=True)
    listed = json.loads(file.read_text()) if file.exists() else {}
    if anchors:
        listed[name] = {str(i + 1): anchors for i in range(cases)}
    file.write_text(json.dumps(listed))


def times(result):
    return {name: case["elapsed_us"] for name, case in result.cases.items()}
