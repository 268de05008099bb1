"""What the command says when it is mistyped."""

import pytest
from scripting import write_plugin


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("evl", "no command 'evl'; the nearest are eval, "),
        ("pipeline rn", "no command 'rn'; the nearest are run, "),
        ("pipeline", "name one of the commands run, "),
        ("eval kernels --operater=Exp", "no flag --operater; the nearest are --operator, "),
        ("leaderboard a.json --ouput=site", "no flag --ouput; the nearest are --output, "),
        ("--no-perf eval", "--no-perf must follow 'eval'"),
        ("eval one two", "'two' is one argument too many (see kernel-bench eval --help)"),
        ("report", "the argument file is missing: The JSON report"),
    ],
)
def test_bad_usage_names_the_fix(shared_harness, command, message):
    result = shared_harness.run(*command.split())
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr


def test_help_is_also_a_command(harness):
    assert "--tolerance" in harness.run("help", "compare").stdout


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("checker=CorrectnessChecker()", "BenchConfig's checker takes names"),
        ("caps_baseline='no'", "caps_baseline must be a bool"),
        ("submission_paths='kernel.py'", "submission_paths must be a list"),
    ],
)
def test_a_bench_with_a_setting_of_the_wrong_kind_is_refused(harness, setting, message):
    code = f"BenchRegistry.register('ours', BenchConfig({setting}))"
    result = harness.run("config", "--plugin", write_plugin(harness.path / "bench/ours.py", code))
    assert result.status == 2
    assert message in result.stderr


def test_a_plugin_that_would_go_unused_is_pointed_out(harness):
    write_plugin(harness.path / "bench/ours.py", "BenchRegistry.register('ours', BenchConfig())")
    assert "name the plugin's file" in harness.run("list", "--plugin", "bench").stderr
    assert "--bench-name ours" in harness.run("list", "--plugin", "bench/ours.py").stderr
