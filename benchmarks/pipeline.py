"""What the pipeline itself costs, with an agent that answers at once, on small cases."""

import argparse
import itertools
import statistics
import tempfile
from pathlib import Path
from typing import Any

import yaml
from common import COMMAND, Run, Workspace, print_row, run

# The example, with a line more in each round, so that no build comes from the cache.
AGENT = 'test -d csrc/ops || cp -r "$0"/. .; echo "// $$ $(date +%N)" >> csrc/ops/scale/kernel.cpp'
CASE = {"input_shape": [[4096]], "dtype": ["float32"], "value_range": [-1, 1]}
# The example again, under the task's name. All samples of a task then share one build.
RENAMING_AGENT = 'cp -r "$0"/. .; echo "$1 = scale" >> cann_bench/__init__.py'


def run_pipeline(workspace: Workspace, agent: str, **keys: Any) -> tuple[Run, Path]:
    run([COMMAND, "pipeline", "templates", workspace.path / "templates"])
    example = str(workspace.path / "templates/cpu/example")
    pipeline = {
        "tasks": {"dir": "tasks"},
        "target": "cpu",
        "generator": {"command": ["sh", "-c", agent, example, "{{operator}}"], "readable": example},
        "evaluation": {"cache_dir": str(workspace.cache)},
        **keys,
    }
    file, output = workspace.path / "pipeline.yaml", workspace.path / "run"
    file.write_text(yaml.safe_dump(pipeline))
    return run([COMMAND, "pipeline", "run", file, "--output", output]), output


def round_seconds(output: Path) -> list[float]:
    ends = sorted(result.stat().st_mtime for result in output.glob("tasks/**/result.json"))
    return [later - earlier for earlier, later in itertools.pairwise(ends)]


def add_scale_task(workspace: Workspace, name: str) -> None:
    workspace.task(name, f"def {name}(x, factor=2.0):\n    return x * factor", [CASE])


def measure_rounds(workspace: Workspace, rounds: int) -> None:
    add_scale_task(workspace, "scale")
    whole, output = run_pipeline(workspace, AGENT, feedback_rounds=rounds)
    median = statistics.median(round_seconds(output))
    print_row("A round of CPU C++: build, check and time", f"{median:.2f} s")
    print_row(f"A run of {rounds + 1} rounds", f"{whole.seconds:.1f} s")


def measure_breadth(workspace: Workspace, tasks: int, samples: int) -> None:
    for number in range(tasks):
        add_scale_task(workspace, f"scale{number}")
    whole, output = run_pipeline(workspace, RENAMING_AGENT, feedback_rounds=0, samples=samples)
    gaps = round_seconds(output)
    second, last = (1e3 * statistics.median(it) for it in [gaps[tasks : 2 * tasks], gaps[-tasks:]])
    size = f"{tasks} tasks, {samples} samples"
    print_row(f"{size}: the run", f"{whole.seconds:.1f} s, {whole.peak_bytes / 1e6:.0f} MB")
    print_row("  a round whose build is cached", f"{second:.0f} ms early, {last:.0f} ms at the end")
    print_row("  status", f"{run([COMMAND, 'pipeline', 'status', output]).seconds:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--tasks", type=int, default=53)
    parser.add_argument("--samples", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        measure_rounds(Workspace(directory), options.rounds)
    with tempfile.TemporaryDirectory() as directory:
        measure_breadth(Workspace(directory), options.tasks, options.samples)


if __name__ == "__main__":
    main()
