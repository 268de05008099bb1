"""Flags, subcommands, scripts and what they print."""

import contextlib
import json
import os
import pty
import re
import sys
from pathlib import Path

import pytest
from harness import ROOT
from operators import assert_refused, run_program

UNGUARDED = ["--torch-op-guard-mode", "off"]


@pytest.fixture
def source(harness):
    cases = [{}, {"dtype": "float16", "attrs": {"top": float("inf")}}]
    harness.task("level1/double", "def double(x: Tensor): return x * 2", cases)
    harness.task(
        "level2/flip_sign", "def neg(x: Tensor): return -x", cases, difficulty="L2", schema="neg()"
    )
    return harness.submission("def double(x): return x * 2\ndef neg(x): return x + 1")


def listed(harness, *flags):
    result = harness.run("list", "--task-dir", harness.tasks, "--json", *flags)
    return result, json.loads(result.stdout, parse_constant=pytest.fail)


UPSTREAM_FLAGS = """--bench-name cann --operator DOUBLE --case-id 2 --level 1 --device cpu
    --device-id 0 --processes-per-card 2 --timeout-per-operator 99 --warmup 0 --repeat 2 --no-perf
    --perf-batch-cases --no-perf-batch-cases --profiler-level Level2 --eval-seed 0 --input-dist n
    --perf-metric-strategy trace_view --torch-op-guard-mode warn --no-freq-boost -v --verbose
    --op-timeout-sec 5 --no-iterative-compile --agent-skill a --base-model b --harness c
    --eval-code run --reports-dir unused --output reports"""


@pytest.mark.parametrize("entry", ["module", "script"])
def test_upstreams_flags(harness, source, entry):
    words = {
        "module": [sys.executable, "-m", "kernel_eval.cli", "eval", "--source-dir", source],
        "script": [ROOT / "scripts/run_evaluation.sh", source, "-a", "eval", "--staged"],
    }[entry]
    put_product_on_path(harness)
    result = run_program(harness, *words, "--task-dir", harness.tasks, *UPSTREAM_FLAGS.split())
    assert (result.status, list(result.cases)) == (0, ["level1/double_2"]), result.stderr
    settings = {"warmup": 0, "repeat": 2, "eval_seed": 0, "input_dist": "normal", "timed": False}
    assert result.report["settings"].items() >= (settings | {"timeout_per_case_s": 99}).items()
    labels = {"agent_skill": "a", "base_model": "b", "harness": "c"}
    assert result.report["setup_info"]["metadata"].items() >= labels.items()
    assert result.cases["level1/double_2"]["warnings"]
    assert not (harness.path / "unused").exists()

    page = harness.reports / "run.html"
    page.unlink()
    again = run_program(harness, ROOT / "scripts/utils/gen_report.sh", "-j", "reports/run.json")
    assert again.status == 0 and page.exists()


def put_product_on_path(harness):
    """As in an environment of the user's own, so that the scripts set nothing up."""
    command = harness.path / "bin/kernel-bench"
    command.parent.mkdir()
    command.write_text(f'#!/bin/sh\nexec "{Path(sys.executable).with_name("kernel-bench")}" "$@"\n')
    command.chmod(0o755)
    harness.environment["PATH"] = f"{command.parent}:{os.environ['PATH']}"


def test_the_script_has_other_actions(harness, source):
    put_product_on_path(harness)
    script = ROOT / "scripts/run_evaluation.sh"
    result = run_program(harness, script, "--action", "list", "--task-dir", harness.tasks)
    assert result.status == 0 and "level2/flip_sign" in result.stdout
    assert run_program(harness, script, "-a", "nothing").status == 2


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--frobnicate", "--frobnicate"),
        ("--repeat 0", "--repeat"),
        ("--warmup 1.5", "--warmup"),
        ("--timeout-per-process nan", "'nan'"),
        ("--eval-seed -2", "--eval-seed"),
        ("--input-dist cauchy", "uniform"),
        ("--sandbox maybe", "--sandbox"),
        ("--device npu", "no NPU"),
        ("--device ", "--device"),
        ("--checker close", "allclose"),
        ("--checker ", "allclose"),
        ("--scoring-scheme ", "cann_build"),
        ("--bench-name none", "cann"),
        ("--operator dubble", "nearest are double"),
        ("--case-id 9", "case 9"),
        ("--level 3", "level 3"),
        ("--level 2 --operator double", "level 2"),
        ("--task-dir absent", "absent"),
        ("--task-dir home", "holds no task"),
        ("--task-dir loop", "--task-dir"),
        ("--cache-dir loop/below", "--cache-dir"),
        ("--reports-dir tasks/level1/double/golden.py/below", "cannot write reports"),
        ("--eval-code ../run", "--eval-code"),
    ],
)
def test_a_bad_flag_gets_one_message(harness, source, flags, says):
    (harness.path / "loop").symlink_to("loop")
    assert_refused(harness.evaluate(source, *flags.split(" ")), says)


def test_an_unknown_subcommand_gets_one_message(harness):
    assert_refused(harness.run("lst"), "lst")
    assert harness.run().status == 2


@pytest.mark.parametrize(
    ("file", "text", "says"),
    [
        ("proto.yaml", "operator:\n\tname: x", "proto.yaml:2"),
        ("cases.yaml", "cases:\n- {case_id: 1, input_shape: [[-1]], dtype: int8}", "cases.yaml:2"),
        ("cases.yaml", "cases: " + "[" * 100_000, "cases.yaml:1"),
        ("cases.yaml", "cases: &a [*a]", "cases.yaml:1"),
    ],
    ids=["tab", "extent", "deep", "cycle"],
)
def test_a_malformed_task_gets_one_message(harness, source, file, text, says):
    (harness.tasks / "level2/flip_sign" / file).write_text(text)
    assert_refused(harness.evaluate(source, "--level", 2), says)
    result, tasks = listed(harness)
    assert_refused(result, says)
    assert tasks[0]["total_cases"] == 2


@pytest.mark.parametrize(
    "flags",
    [
        "--level L2",
        "--operator FLIP_SIGN",
        "--operator neg",
        "--selected-operators level2/flip_sign/ neg",
        "--selected-operators tasks/level2/flip_sign",
        "--task-dir {tasks}/level2",
        "--task-dir {tasks}/level2/flip_sign/",
    ],
)
def test_selection(harness, source, flags):
    _, tasks = listed(harness, *(flag.format(tasks=harness.tasks) for flag in flags.split()))
    assert [task["rel_path"] for task in tasks] == ["level2/flip_sign"]


def test_list_and_info(harness, source):
    _, cases = listed(harness, "--cases")
    assert [case["dtype"] for case in cases] == [["float32"], ["float16"]] * 2
    assert "float16[64]" in harness.run("list", "--task-dir", harness.tasks, "--cases").stdout
    info = ["info", "--task-dir", harness.tasks]
    assert (
        json.loads(harness.run(*info, "--operator", "neg", "--json").stdout)["cases"] == cases[2:]
    )
    assert "top=inf" in harness.run(*info, "--operator", "neg").stdout
    assert_refused(harness.run(*info), "--operator")
    assert "level1/exp" in harness.run("list").stdout


def test_config(harness):
    shown = harness.run("config", "--show", "--kernel-bench-root", "mine", "--reports-dir", "out")
    assert all(str(it) in shown.stdout for it in [harness.cache, harness.path / "mine", "/out"])
    lists = harness.run("config", "--list-benches", "--list-scoring-schemes", "--list-checkers")
    names = {line.split()[0] for line in lists.stdout.splitlines()}
    assert names >= {"cann", "cann_build", "simple_comparison", "recording_only", "allclose"}


@pytest.mark.parametrize("command", ["", "eval", "list", "info", "config", "report"])
def test_help_has_examples(harness, command):
    result = harness.run(*command.split(), "--help")
    assert result.status == 0
    assert f"kernel-bench {command}" in result.stdout.partition("Examples:")[2]


def test_a_pipe_gets_plain_lines_and_reports_get_a_dated_name(harness, source):
    (harness.path / "file").touch()
    flags = ["--task-dir", harness.tasks, "--no-perf", "--cache-dir", "file", *UNGUARDED]
    result = harness.run("eval", source, *flags)
    assert result.status == 1
    assert "\x1b" not in result.stdout + result.stderr
    assert "CPU" in result.stderr and "nothing will be cached" in result.stderr
    assert re.findall(r"^\[(\d)/4\] \S+  (\w+)", result.stderr, re.MULTILINE) == list(
        zip("1234", ["passed", "passed", "FAILED", "FAILED"], strict=True)
    )
    names = " ".join(sorted(os.listdir(harness.reports)))
    assert re.fullmatch(r"(cann_correctness_eval_\d{8}_\d{6})\.html \1\.json \1\.md", names)


def test_a_terminal_gets_a_bar_and_only_the_failures(harness, source):
    harness.environment["TERM"] = "xterm"
    screen, terminal = pty.openpty()
    flags = ["--task-dir", harness.tasks, "--no-perf", *UNGUARDED]
    process = harness.start("eval", source, *flags, stdout=terminal, stderr=terminal)
    os.close(terminal)
    shown = b""
    # Linux ends a terminal's output with an error.
    with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as file:
        while block := file.read(4096):
            shown += block
    assert harness.finish(process).status == 1
    assert re.search(rb"\[#+\.+\] 2/4 cases, 0 failed[^\n]*\r\x1b\[K", shown)
    assert b"flip_sign_1  FAILED" in shown and b"double_1  passed" not in shown
