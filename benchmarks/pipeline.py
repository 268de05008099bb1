"""What the pipeline itself costs: rounds of an agent that answers at once, on one small case.

python benchmarks/pipeline.py [ROUNDS]
"""

import itertools
import statistics
import sys
import tempfile

import yaml
from common import COMMAND, Workspace, print_row, run

# The example, with a line more in each round, so that no build comes from the cache.
AGENT = 'test -d csrc/ops || cp -r "$0"/. .; echo "// $$ $(date +%N)" >> csrc/ops/scale/kernel.cpp'


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 10
    with tempfile.TemporaryDirectory() as directory:
        workspace = Workspace(directory)
        case = {"input_shape": [[4096]], "dtype": ["float32"], "value_range": [-1, 1]}
        workspace.task("scale", "def scale(x, factor=2.0):\n    return x * factor", [case])
        run([COMMAND, "pipeline", "templates", workspace.path / "templates"])
        example = str(workspace.path / "templates/cpu/example")
        pipeline = {
            "tasks": {"dir": "tasks"},
            "target": "cpu",
            "feedback_rounds": rounds,
            "generator": {"command": ["sh", "-c", AGENT, example], "readable": example},
            "evaluation": {"cache_dir": str(workspace.cache)},
        }
        file, output = workspace.path / "pipeline.yaml", workspace.path / "run"
        file.write_text(yaml.safe_dump(pipeline))
        whole = run([COMMAND, "pipeline", "run", file, "--output", output])

        ends = sorted(result.stat().st_mtime for result in output.glob("tasks/**/result.json"))
        gaps = [later - earlier for earlier, later in itertools.pairwise(ends)]
        print_row("A round of CPU C++: build, check and time", f"{statistics.median(gaps):.2f} s")
        print_row(f"A run of {len(ends)} rounds", f"{whole.seconds:.1f} s")


if __name__ == "__main__":
    main()
