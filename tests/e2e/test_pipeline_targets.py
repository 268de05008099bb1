"""What the pipeline gives each target, and the example files."""

import pytest
from harness import ROOT
from scripted_model import WRAPPER_FILE, Pipeline, ScriptedModel, markdown, reply
from stand_in import DOUBLE, AscendMachine

EXAMPLES = sorted((ROOT / "examples/pipeline").glob("*.yaml"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda file: file.stem)
def test_an_example_file_needs_only_its_blanks_filled(harness, example):
    (harness.path / "cpu_kernels").symlink_to(ROOT / "examples/cpu_kernels")
    copy = harness.path / "pipeline" / example.name
    copy.parent.mkdir()
    copy.write_text(example.read_text().replace("<URL>", "https://host.invalid/v1"))
    result = harness.run("pipeline", "run", copy, "--dry-run")
    assert result.status == 0, result.stderr
    assert "Implement the operator" in result.stdout


@pytest.mark.parametrize(
    ("target", "mark"),
    [("Ascend C", "__aicore__"), ("triton-ascend", "@triton.jit"), ("TileLang", "@T.prim_func")],
)
def test_a_prompt_shows_an_example_in_the_targets_language(harness, target, mark):
    pipeline = Pipeline(harness, target=target, generator={"command": ["true"]})
    prompt = harness.run("pipeline", "run", pipeline.file, "--dry-run").stdout
    assert mark in prompt.partition("another operator")[2]
    assert "{{" not in prompt


def test_the_cpu_example_passes_in_every_float_dtype(harness):
    def copy_the_example(request):
        return reply(request["messages"][1]["content"].partition("another operator")[2])

    dtypes = ["float32", "float16", "bfloat16"]
    cases = [{"dtype": [it], "input_shape": [[50_001]], "attrs": {"factor": 3}} for it in dtypes]
    harness.task("scale", "def scale(x, factor=1.0):\n    return x * factor\n", cases)
    with ScriptedModel(reply("No."), copy_the_example) as model:
        pipeline = Pipeline(harness, generator=model.generator())
        result = pipeline.run()
    assert result.status == 1, result.stderr
    double, scale = pipeline.status()["tasks"]
    assert double["best"] is None
    assert (scale["best"]["passed"], scale["best"]["passed_cases"]) == (True, 3)
    assert pipeline.status()["report"]["failed_cases"] == 1


def test_nothing_is_paid_for_without_the_toolchain(harness):
    harness.environment["CXX"] = "no-such-compiler"
    with ScriptedModel() as model:
        pipeline = Pipeline(harness, generator=model.generator())
        result = pipeline.run()
    assert (result.status, model.requests) == (2, [])
    assert "no-such-compiler: command not found" in result.stderr
    assert list(pipeline.directory.iterdir()) == []


def test_a_target_for_ascend_is_judged_on_a_card_with_the_users_templates(harness):
    AscendMachine(harness.path, harness.environment)
    templates = harness.path / "templates"
    # There is no Triton here for the example to import.
    (templates / "triton-ascend/example/cann_bench").mkdir(parents=True)
    (templates / "triton-ascend/example" / WRAPPER_FILE).touch()
    (templates / "triton-ascend.md").write_text("为 {{hardware}} 编写 {{function}}")
    with ScriptedModel(reply(markdown({WRAPPER_FILE: "import torch\n" + DOUBLE}))) as model:
        keys = {"target": "triton-ascend", "templates": "templates"}
        pipeline = Pipeline(harness, generator=model.generator(), **keys)
        result = pipeline.run()
    assert result.status == 0, result.stderr
    assert "为 Ascend910B2 编写 double" in model.prompts[0]


MODELS = ROOT / "examples/stanfordbench_example"


def test_a_kernelbench_task_gets_an_ai_op_file(harness):
    answer = (MODELS / "submission/level1/1_Softsign/ai_op.py").read_text()
    replies = [answer.replace("ModelNew", "Net"), answer]
    with ScriptedModel(*(reply(f"```python\n{it}```") for it in replies)) as model:
        tasks = {"bench": "stanford", "dir": str(MODELS / "tasks"), "operators": "Softsign"}
        pipeline = Pipeline(harness, tasks=tasks, generator=model.generator(), feedback_rounds=1)
        result = pipeline.run()
    assert result.status == 0, result.stderr
    assert "x / (1 + x.abs())" in model.prompts[0]
    assert "ai_op.py defines no class ModelNew" in model.prompts[1]
    assert (pipeline.directory / "best/level1/1_Softsign/ai_op.py").read_text() == answer
