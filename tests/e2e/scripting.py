"""Evaluates through kernel_eval.evaluate(), in a script that stays and keeps its workers warm."""

import contextlib
import json
import subprocess
import sys
import textwrap

from harness import Result

SCRIPT = """
import json, sys
import kernel_eval

answers, sys.stdout = sys.stdout, sys.stderr
with kernel_eval.Workers() as workers:
    for line in sys.stdin:
        try:
            result = kernel_eval.evaluate(workers=workers, **json.loads(line))
            answer = [result.exit_status, result.summary(), "", result.report]
        except kernel_eval.InputError as error:
            answer = [2, "", str(error), None]
        except RuntimeError as error:
            answer = [3, "", str(error), None]
        print(json.dumps(answer), file=answers, flush=True)
"""

# What a plugin needs at its top, besides PyTorch.
PLUGIN_IMPORTS = """
import importlib.util, json, runpy
from dataclasses import dataclass
from pathlib import Path
from kernel_eval.base import *
from kernel_eval.registry.bench_registry import BenchConfig, BenchRegistry
from kernel_eval.registry.checker_registry import CheckerRegistry
from kernel_eval.registry.golden_registry import GoldenLoaderRegistry
from kernel_eval.registry.loader_registry import LoaderRegistry
from kernel_eval.registry.matcher_registry import OperatorMatcherRegistry
from kernel_eval.registry.scoring_registry import ScoringSchemeRegistry
"""


def write(directory, files):
    """Takes their texts by path, and gives the directory."""
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(textwrap.dedent(text))
    return directory


def write_plugin(file, *pieces):
    write(file.parent, {file.name: "".join(map(textwrap.dedent, [PLUGIN_IMPORTS, *pieces]))})
    return file


@contextlib.contextmanager
def evaluator(harness):
    """Gives a function like evaluate(). Plugins stay loaded, so their names must differ."""
    with subprocess.Popen(
        [sys.executable, "-c", SCRIPT],
        cwd=harness.path,
        env=harness.environment,
        text=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as script:

        def evaluate(source_dir=None, **keywords):
            request = json.dumps({"source_dir": source_dir, **keywords}, default=str)
            print(request, file=script.stdin, flush=True)
            return Result(*json.loads(script.stdout.readline()))

        yield evaluate


def run_script(harness, code):
    write(harness.path, {"script.py": code})
    done = subprocess.run(
        [sys.executable, "script.py"],
        cwd=harness.path,
        env=harness.environment,
        text=True,
        capture_output=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def statuses(result):
    assert result.report, result.stderr
    return {name: case["status"] for name, case in result.cases.items()}
