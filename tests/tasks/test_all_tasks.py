"""What holds across the shipped tasks: their files agree, and goldens refuse invalid arguments."""

import csv
import json
import math
from typing import Any

import pytest
import yaml
from goldens import TASKS, draw, hook, int32

every_task = pytest.mark.parametrize("name", TASKS)


def read_yaml(name: str, file: str) -> Any:
    return yaml.safe_load((TASKS[name] / file).read_text())


@every_task
def test_every_case_fits_its_proto(name: str) -> None:
    proto = read_yaml(name, "proto.yaml")["operator"]
    assert proto["schema"] in (TASKS[name] / "desc.md").read_text()
    for case in read_yaml(name, "cases.yaml")["cases"]:
        assert case["operator"] == proto["name"]
        assert set(case["attrs"]) <= {attr["name"] for attr in proto.get("attrs") or []}
        assert len(case["input_shape"]) == len(case["dtype"]) <= len(proto["inputs"])
        inputs = zip(proto["inputs"], case["input_shape"], case["dtype"], strict=False)
        for spec, shape, dtype in inputs:
            assert shape is None or dtype in spec["dtype"]


def spell_non_finite(value: Any) -> Any:
    """JSON has no Inf or NaN, so the CSV holds them as strings."""
    if isinstance(value, dict):
        return {key: spell_non_finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [spell_non_finite(item) for item in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


@every_task
def test_csv_repeats_the_yaml_cases(name: str) -> None:
    with (TASKS[name] / "cases.csv").open(newline="") as file:
        rows = [
            {
                key: cell if key in ("operator", "note") else json.loads(cell)
                for key, cell in row.items()
            }
            for row in csv.DictReader(file)
        ]
    assert rows == spell_non_finite(read_yaml(name, "cases.yaml")["cases"])


@pytest.mark.parametrize(
    ("task", "arguments", "message"),
    [
        ("dequant_swiglu_quant", [int32([[1, 2]]), draw(1, 2)], "needs both"),
        ("dequant_swiglu_quant", [draw(1, 2), draw(1, 2)], "takes neither"),
        (
            "dilation_2d",
            [draw(1, 3, 3, 1), draw(3, 3, 1), *[[1] * 4] * 2, "VALID", [1] * 4],
            "no pad",
        ),
        ("mhc_sinkhorn", [draw(1, 2, 2), 0], "at least 1"),
        ("moe_finalize_routing", [draw(1, 2), int32([0]), None, None, draw(1, 2)], "bias needs"),
        ("moe_re_routing", [draw(1, 2), int32([[1]]), None, 0], "are valid"),
    ],
)
def test_invalid_arguments_are_refused(task: str, arguments: list[Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        hook(task, task)(*arguments)
