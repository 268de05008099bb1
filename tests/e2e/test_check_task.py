"""new-task and check-task: each flaw is planted in one task, and must be found there alone."""

import json
import shutil

import pytest
import yaml
from harness import ROOT

SCALE = "def op(x: Tensor, k: float = 1.0): return x.sin() * k"
SCHEMA = "op(Tensor x, float k=1.0) -> Tensor y"
PAIR = {
    "schema": "op(Tensor x, float k=1.0) -> (Tensor y, Tensor z)",
    "outputs": [{"name": "y"}, {"name": "z"}],
}
CASES = [{"attrs": {"k": 2.0}}, {"attrs": {"k": 3.0}, "input_shape": [[5, 67]]}]
MILLION = {"input_shape": [[1 << 20]], "dtype": ["bfloat16"], "value_range": [1, 2]}
ON_RANKS = "def mc2_distributed_golden(ctx, inputs, attrs): return {}"
RANKS = {
    "cases": [{"input_shape": [[4], [4]], "attrs": {"mc2_distributed": True}}],
    "attrs": [{"name": "mc2_distributed"}],
}
CSV_HEADER = "case_id,input_shape,dtype,attrs,value_range\n"


def cases_with(**keys):
    return [{**case, **keys} for case in CASES]


# What differs from a sound task, and a part of each problem that must be reported.
TASKS = {
    "sound": ({}, []),
    "list": (
        {
            "golden": "def op(x: list[Tensor], k: float = 1.0): return [it.sin() * k for it in x]",
            "schema": "op(Tensor[] x, *, float k=1) -> Tensor[]",
            "cases": cases_with(input_shape=[[[64], [3, 33]]]),
        },
        [],
    ),
    "unused_attr": ({"golden": "def op(x: Tensor, k: float = 1.0): return x.sin()"}, []),
    "unvaried_attr": ({"cases": cases_with(attrs={})}, []),
    "loose": ({"precision_thresholds": {"float32": 0.01}}, []),
    "many": (
        {
            "schema": "op(Tensor x, float k=2.0, int[] pads=[0, 0]) -> Tensor out",
            "inputs": [{"name": "input", "dtype": ["float16"]}],
            "outputs": [{"name": "y", "dtype": ["float16"]}],
            "cases": [{"attrs": {"k": 2.0, "kk": 1}}, {"attrs": {"k": 3.0}, "dtype": ["float16"]}],
            "files": {"desc.md": "", "space.yaml": "families: 3"},
        },
        [
            "desc.md is missing",
            "the schema returns (out), but proto.yaml lists the outputs (y)",
            "k defaults to 2.0 in the schema, but to 1.0 in the golden",
            "the golden lacks the parameter pads",
            "lists the inputs (input), but the golden takes (x)",
            "case 1: input is float32, which proto.yaml does not list",
            "case 1: the attr kk is not in proto.yaml",
            "space.yaml:1:",
            "returns y as float32, which proto.yaml does not list",
        ],
    ),
    "undeclared": (
        {"schema": "op(Tensor x) -> Tensor y", "attrs": [{"name": "j"}]},
        [
            "the schema lacks the golden's parameter k",
            "proto.yaml lacks the golden's attr k",
            "the golden lacks the attr j",
            "case 1, 2: the attr k",
        ],
    ),
    "cut_schema": ({"schema": "op(Tensor x, float k=1.0"}, ["not in parentheses"]),
    "stale_csv": (
        {
            "files": {
                "cases.csv": CSV_HEADER
                + '1,[[64]],float32,"{k: 2.0}","[-1, 1]"\n'
                + '2,"[[5, 67]]",float32,"{k: 3.0}","[-1, 2]"\n'
            }
        },
        ["differs from cases.yaml in case 2;"],
    ),
    "bad_case": ({"cases": [*CASES, {"dtype": ["float7"]}]}, ["case 3"]),
    "bad_proto": ({"files": {"proto.yaml": "operator: ["}}, ["proto.yaml:"]),
    "bad_golden": ({"golden": "import nothing_of_the_kind"}, ["ModuleNotFoundError"]),
    "raises": (
        {"golden": "def op(x: Tensor, k: float = 1.0): return x.sin() * k / (3 // (3 - k))"},
        ["case 2: the golden raised ZeroDivisionError"],
    ),
    "random": ({"golden": SCALE + " * (1 + torch.rand(x.shape) * 1e-6)"}, ["not deterministic"]),
    "in_place": (
        {"golden": "def op(x: Tensor, k: float = 1.0): return x.sin_() * k"},
        ["the golden changes its input x"],
    ),
    "other_oracle": (
        {"golden": f"{SCALE}\ndef op_oracle(x, k): return x.cos()\nop_bench = op_oracle"},
        ["case 1: the golden fails as its own", "case 2: the golden fails as its own"],
    ),
    "very_random": ({"golden": SCALE + " + torch.rand(x.shape)"}, ["not deterministic"]),
    "misnamed_file": ({"files": {"space.yml": ""}}, ["space.yml"]),
    "short_dtype": ({"inputs": [{"name": "x", "dtype": ["FP32"]}]}, []),
    "opaque_default": (
        {
            "golden": "def op(x: Tensor, k: float = 1.0, f=torch.sin): return f(x) * k",
            "schema": "op(Tensor x, float k=1.0, Any f) -> Tensor y",
            "attrs": [{"name": "k"}, {"name": "f"}],
        },
        [],
    ),
    "ranks": ({"golden": ON_RANKS.format("inputs['x1']"), **RANKS}, []),
    "broken_ranks": (
        {"golden": ON_RANKS.format("inputs['x3']"), **RANKS},
        ["case 1: mc2_distributed_golden on rank 0 raised KeyError"],
    ),
    "extra_output": ({"golden": SCALE + ", x.cos()"}, ["returns 2 outputs"]),
    "unchecked": (
        {
            **PAIR,
            "golden": SCALE + ", x.cos()",
            "outputs": [{"name": "y"}, {"name": "z", "compare": False}],
        },
        ["nothing checks the output z"],
    ),
    "dead_output": (
        {**PAIR, "golden": SCALE + ", (x - 1).relu()"},
        ['"z: zeros"', '"z: a constant"'],
    ),
    "mean": (
        {
            "golden": "def op(x: Tensor, k: float = 1.0): return x.mean()",
            "cases": cases_with(**MILLION),
        },
        ['"y: a constant"'],
    ),
    "faint_attr": (
        {"golden": "def op(x: Tensor, k: float = 1.0): return x.sin() * (1 + k * 1e-6)"},
        ['"k: ignored, taken as 1.0"', '"k: ignored, taken as 2.0"'],
    ),
    "nearly_a_copy": (
        {
            "golden": "def op(x: Tensor, k: float = 1.0): return x * (1 + 1e-6)",
            "cases": cases_with(value_range=[1, 2]),
        },
        ['"y: a copy of x"'],
    ),
    "unseen_tail": (
        {"golden": f"{SCALE}\ndef get_output(y, **_): return y.flatten()[:48]"},
        ['"y: a dropped tail"', '"x: an unread tail"'],
    ),
    "unseen_order": (
        {"golden": f"{SCALE}\ndef get_output(y, **_): return y.sort().values"},
        ['"y: a shifted row"'],
    ),
}


def write_task(harness, name, golden=SCALE, cases=CASES, files=None, **proto):
    proto = {"schema": SCHEMA, "attrs": [{"name": "k", "default": 1.0}], **proto}
    directory = harness.task(name, golden, cases, **proto)
    for file, text in {"desc.md": "A sine.", **(files or {})}.items():
        (directory / file).write_text(text)
    return directory


@pytest.fixture(scope="module")
def audit(shared_harness):
    for name, (changes, _) in TASKS.items():
        write_task(shared_harness, name, **changes)
    result = shared_harness.run("check-task", "tasks", "--json")
    assert result.status == 1, result.stderr
    return {task["rel_path"]: task for task in json.loads(result.stdout)}


def survivors(task):
    return {it["name"]: it["verdict"] for it in task["mutants"] if it["verdict"] != "caught"}


@pytest.mark.parametrize("name", TASKS)
def test_problems(audit, name):
    problems, expected = audit[name]["problems"], TASKS[name][1]
    assert len(problems) == len(expected), problems
    for part in expected:
        assert any(part in problem for problem in problems), (part, problems)
    assert audit[name]["passed"] == (not expected)


def test_the_smallest_case_alone_meets_a_mutant_that_it_catches(audit):
    tried = {
        it["name"]: (it["passed_cases"], it["failed_cases"]) for it in audit["sound"]["mutants"]
    }
    assert tried == {
        "y: zeros": ([], [1]),
        "y: a constant": ([], [1]),
        "y: a copy of x": ([], [1]),
        "y: a dropped tail": ([], [1]),
        "y: a shifted row": ([], [1]),
        "y: lower precision in float32": ([], [1]),
        "x: an unread tail": ([], [1]),
        "k: ignored, taken as 1.0": ([], [1]),
        "k: ignored, taken as 2.0": ([1], [2]),
    }


def test_survivors_with_an_excuse_are_told_apart(audit):
    assert survivors(audit["unused_attr"]) == {
        "k: ignored, taken as 1.0": "equivalent",
        "k: ignored, taken as 2.0": "equivalent",
    }
    assert survivors(audit["unvaried_attr"]) == {
        "k: ignored, taken as 1.0 (no case differs)": "equivalent"
    }
    assert survivors(audit["opaque_default"]) == {}
    assert survivors(audit["loose"]) == {"y: lower precision in float32": "admitted"}


def test_a_new_task_passes_and_its_csv_follows_the_yaml(harness):
    task = harness.path / "bench_lab/我的 suite é/soft_gate"
    assert f"check-task '{task}' --write-csv" in harness.run("new-task", task).stdout
    cases = yaml.safe_load((task / "cases.yaml").read_text())
    cases["cases"][0]["note"] = 'Commas, "quotes"\nand a line break'
    cases["cases"][1]["note"] = "=质数"
    (task / "cases.yaml").write_text(yaml.safe_dump(cases))

    result = harness.run("check-task", task, "--write-csv", "--every-case")
    assert result.status == 0, result.stdout
    assert result.stdout.startswith("soft_gate: passed; 4 cases catch")
    assert "beta: ignored, taken as 1.0; but it passes case 1, 4\n" in result.stdout

    sheet = (task / "cases.csv").read_text()
    assert sheet.startswith("\ufeffattrs,") and ", =质数," in sheet

    from_yaml = harness.run("list", "--task-dir", task, "--cases", "--json").stdout
    (task / "cases.yaml").unlink()
    assert harness.run("list", "--task-dir", task, "--cases", "--json").stdout == from_yaml


def test_a_shipped_task_passes_and_its_csv_is_reproduced(harness):
    shipped = ROOT / "tasks/level1/exp"
    task = shutil.copytree(shipped, harness.tasks / "exp", ignore=shutil.ignore_patterns("*.csv"))
    result = harness.run("check-task", "tasks", "--operator", "Exp", "--case-id", 1, "--write-csv")
    assert result.status == 0, result.stdout
    assert (task / "cases.csv").read_text() == (shipped / "cases.csv").read_text()


def test_a_multi_card_task_says_what_was_not_audited(audit):
    assert "no wrong kernel was tried" in audit["ranks"]["notes"][0]


def test_new_task_never_overwrites(harness):
    (harness.path / "mine").mkdir()
    (harness.path / "mine/golden.py").write_text("precious")
    for place in ["mine", "mine/golden.py/below"]:
        assert harness.run("new-task", place).status == 2
    assert [file.read_text() for file in (harness.path / "mine").iterdir()] == ["precious"]


@pytest.mark.parametrize("name", ["RmsNorm", "2d_conv", "rms-norm", "lambda", "torch"])
def test_new_task_refuses_a_name_that_no_golden_can_have(harness, name):
    result = harness.run("new-task", name)
    assert (result.status, f"'{name}'" in result.stderr) == (2, True)
    assert not (harness.path / name).exists()
