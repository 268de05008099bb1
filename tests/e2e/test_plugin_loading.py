"""--plugin and the entry point, on the commands that start no worker; and the shipped example."""

import html
import json
import re
import shlex
import shutil
import textwrap

import pytest
from harness import ROOT
from scripting import write, write_plugin

EXAMPLE = ROOT / "examples/plugins/python"
BENCH = 'BenchRegistry.register("ours", BenchConfig(description="Our own bench"))'


def listed(harness, *flags):
    result = harness.run("list", "--cases", "--json", *flags)
    return result, json.loads(result.stdout or "[]")


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("ours.py", "ours.py"),
        ("ours.py", "ours"),
        ("package/__init__.py", "package"),
        ("package/inner.py", "package.inner"),
        ("a 目录/my-bench.py", "a 目录/my-bench.py"),
        ("other/json.py", "other/json.py"),
    ],
)
def test_a_plugin_is_a_file_or_a_module(harness, file, name):
    write_plugin(harness.path / file, BENCH)
    assert "Our own bench" in harness.run("config", "--list-benches", "--plugin", name).stdout
    assert "Our own bench" not in harness.run("config", "--list-benches").stdout


def test_an_installed_plugin_needs_no_flag_and_may_replace_a_built_in(harness):
    site = write(
        harness.path / "site",
        {
            "ours-1.dist-info/METADATA": "Name: ours\nVersion: 1\n",
            "ours-1.dist-info/entry_points.txt": "[kernel_eval.plugins]\nours = ours:register\n",
        },
    )
    code = """
    class Strict(CorrectnessChecker):
        "Our own idea of close"
    def register():
        CheckerRegistry.register("allclose", Strict())
    """
    write_plugin(site / "ours.py", code)
    harness.environment["PYTHONPATH"] = str(site)
    assert re.search("allclose +Our own idea", harness.run("config", "--list-checkers").stdout)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("1 / 0", r"loading the plugin \S+/ours.py raised ZeroDivisionError.*\n.*ours.py\", line"),
        ("raise SystemExit(0)", r"ours.py raised SystemExit"),
        ("CheckerRegistry.register('x', 5)", "5 is no checker"),
        ("", "unknown bench 'ours'; known: cann, kernelbench, stanford"),
        (
            "BenchRegistry.register('ours', BenchConfig(task_loader='x'))",
            "unknown task loader 'x'; known: cann, stanford",
        ),
        (
            "BenchRegistry.register('ours', BenchConfig(golden_precision='fp64'))",
            r"the bench 'ours' of \S+/ours.py: golden_precision must be fp64_cpu",
        ),
        (
            "LoaderRegistry.register_task_loader('ours', TaskLoader)",
            r"the task loader 'ours' of \S+/ours.py raised NotImplementedError",
        ),
    ],
)
def test_a_broken_plugin_is_named(harness, code, message):
    write_plugin(harness.path / "ours.py", code)
    result = harness.run("list", "--plugin", "ours.py", "--bench-name", "ours")
    assert result.status == 2
    assert re.search(message, result.stderr), result.stderr


def test_cases_find_their_tasks_and_get_unique_ids_and_one_bad_case_stays_alone(harness):
    code = """
    print("chatter")
    scans = []
    class Tasks(TaskLoader):
        def list_tasks(self):
            return [TaskSpec("level2/b", "Twin"), TaskSpec("a", "Twin"), TaskSpec("c", "Lone")]
    class Cases(CaseLoader):
        def scan_all(self):
            assert not scans, "read once"
            scans.append(1)
            return [
                CaseSpec("first", [[2]], operator="Twin", rel_path="a"),
                CaseSpec("first", [[3]], operator="Twin", rel_path="level2/b"),
                CaseSpec("c_0", [[4], None, [[1], [2]]], ["int8"], value_ranges=[[0, 9]]),
                CaseSpec("c_1", [[4]], ["float99"]),
                CaseSpec("c_2", attrs={"how": print}),
            ]
    LoaderRegistry.register_task_loader("ours", Tasks)
    LoaderRegistry.register_case_loader("ours", Cases)
    """
    write_plugin(harness.path / "ours.py", code)
    result, cases = listed(harness, "--plugin", "ours", "--bench-name", "ours", "--task-dir", ".")
    assert [(it["case_id"], it["level"], it["input_shape"]) for it in cases] == [
        ("a_1", 1, [[2]]),
        ("c_0", 1, [[4], None, [[1], [2]]]),
        ("c_1", 1, []),
        ("c_2", 1, []),
        ("level2/b_1", 2, [[3]]),
    ]
    assert result.status == 2
    assert "case c_1: the dtype 'float99' is not supported" in result.stderr
    assert "case c_2: attrs: a builtin_function_or_method cannot be passed" in result.stderr


def test_a_bench_of_loaders_alone_has_the_tasks_beside_its_plugin(harness):
    code = """
    from kernel_eval.benches.cann import CannTaskLoader
    LoaderRegistry.register_task_loader("ours", CannTaskLoader)
    """
    write_plugin(harness.path / "plugin/ours.py", code)
    shutil.copytree(ROOT / "tasks/level3/top_k", harness.path / "plugin/tasks/mine")
    _, cases = listed(harness, "--plugin", "plugin/ours.py", "--bench-name", "ours")
    assert {it["case_id"].partition("_")[0] for it in cases} == {"mine"}


def test_the_built_in_loaders_lose_nothing_on_their_way_through_python(harness):
    code = """
    from kernel_eval.benches.cann import CannCaseLoader, CannTaskLoader
    LoaderRegistry.register_task_loader("ours", CannTaskLoader)
    LoaderRegistry.register_case_loader("ours", CannCaseLoader)
    """
    write_plugin(harness.path / "ours.py", code)
    for task in "level3/top_k", "level4/gru":
        shutil.copytree(ROOT / "tasks" / task, harness.tasks / task)
        info = ["info", "--json", "--task-dir", harness.tasks, "--operator", task]
        ours = harness.run(*info, "--plugin", "ours.py", "--bench-name", "ours")
        assert ours.status == 0, ours.stderr
        assert json.loads(ours.stdout) == json.loads(harness.run(*info).stdout)


def test_listing_imports_no_pytorch(harness):
    harness.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    result = harness.run(
        "list", "--plugin", EXAMPLE / "activations.py", "--bench-name", "activations"
    )
    assert "LeakyReLU" in result.stdout
    assert "kernel_eval._bridge" in result.stderr and "torch" not in result.stderr


def blocks_of(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_manual_quotes_the_example_as_it_is():
    code = (EXAMPLE / "activations.py").read_text()
    blocks = blocks_of("docs/custom-benches.md", "python")
    assert len(blocks) >= 6
    assert [block for block in blocks if textwrap.dedent(block) not in code] == []


def test_the_manuals_commands_work_on_the_example(harness):
    (harness.path / "examples").symlink_to(ROOT / "examples")
    commands = blocks_of("docs/custom-benches.md", "sh")[0].replace("\\\n", "").splitlines()
    for command in commands:
        arguments = shlex.split(command)[1:]
        result = harness.run(*arguments, *["--eval-code", "run"] * (arguments[0] == "eval"))
        assert result.status == 0, result.stdout + result.stderr
    assert result.report["passed_cases"] == 3
    assert result.report["summary"]["metrics"] == {"pass@1": 1}
    for form in "md", "html":
        assert re.search(r"pass@\W*1", html.unescape((harness.reports / f"run.{form}").read_text()))
