"""Times the tools for kernel and task authors, each beside the work that it cannot avoid."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml
from common import COMMAND, ROOT, Workspace, print_row, run

LARGE_SHAPES = [[4096, 4096], [8191, 2053], [64, 509, 1021], [1 << 24]]
LARGE_DTYPES = ["float32", "float16", "bfloat16", "float32"]
MANY_CASES = 1000
TREE_FILES, TREE_FILE_BYTES = 10_000, 20_000
PACK = "mkdir dist && python3 -m zipfile -c dist/cann_bench-0-py3-none-any.whl cann_bench\n"

# Prints the seconds for one pass over the cases in float64, and for one in their own dtypes.
GOLDEN_PASSES = """
import runpy, sys, time, torch, yaml
golden = runpy.run_path(sys.argv[1] + "/golden.py")["gate"]
seconds = [0, 0]
for case in yaml.safe_load(open(sys.argv[1] + "/cases.yaml"))["cases"]:
    for i, dtype in enumerate(["float64", case["dtype"][0]]):
        x = torch.ones(case["input_shape"][0], dtype=getattr(torch, dtype))
        golden(x)
        start = time.perf_counter()
        golden(x)
        seconds[i] += time.perf_counter() - start
print(*seconds)
"""
# As the workers have it, or the golden would be charged for fresh pages in every call.
KEEP_MEMORY = {
    "GLIBC_TUNABLES": "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=0x7fffffffffffffff:"
    "glibc.malloc.hugetlb=1"
}


def quickest(*command: Any, times: int = 2) -> float:
    return min(run(list(command)).seconds for _ in range(times))


def show(name: str, seconds: float, **work: float) -> None:
    least = sum(work.values())
    figure = f"{seconds:.2f} s, {seconds / least:.1f}x {least:.2f} s"
    print_row(name, f"{figure} ({' + '.join(work)})", "2x", seconds <= 2 * least)


class Tools:
    def __init__(self, workspace: Workspace) -> None:
        self.path = workspace.path
        self.cache = ["--cache-dir", workspace.cache]
        self.start = quickest(COMMAND, "--version", times=5)
        self.imports = quickest(sys.executable, "-c", "import os, torch; os._exit(0)", times=3)
        self.small = self.new_task("small")
        self.large = self.new_task("large", list(zip(LARGE_SHAPES, LARGE_DTYPES, strict=True)))
        self.truths, self.natives = self.golden_passes(self.large)

    def new_task(self, suite: str, inputs: list[tuple[list[int], str]] | None = None) -> Path:
        task = self.path / suite / "gate"
        run([COMMAND, "new-task", task])
        if inputs:
            cases = [
                {"case_id": i + 1, "input_shape": [shape], "dtype": [dtype], "value_range": [-4, 4]}
                | {"attrs": {"beta": 1 + i % 3}}
                for i, (shape, dtype) in enumerate(inputs)
            ]
            (task / "cases.yaml").write_text(yaml.safe_dump({"cases": cases}))
            (task / "cases.csv").unlink()
        return task

    def golden_passes(self, task: Path) -> list[float]:
        output = run([sys.executable, "-c", GOLDEN_PASSES, task], KEEP_MEMORY).output
        return list(map(float, output.split()))

    def scaffolds(self) -> None:
        seconds = min(quickest(COMMAND, "new-task", self.path / it, times=1) for it in "abc")
        show("new-task", seconds, start=self.start)
        seconds = quickest(COMMAND, "golden-submission", self.path / "goldens")
        show("golden-submission, 53 tasks", seconds, start=self.start)

    def doctor(self) -> None:
        show("doctor", quickest(COMMAND, "doctor", *self.cache), imports=self.imports)

    def check_task(self) -> None:
        seconds = quickest(COMMAND, "check-task", self.small)
        show("check-task, the scaffold", seconds, imports=self.imports)
        # A truth and a native run of each case, and a second run of three of the four.
        goldens = self.truths + 1.75 * self.natives
        seconds = quickest(COMMAND, "check-task", self.large)
        show("check-task, 84 M values", seconds, imports=self.imports, goldens=goldens)
        many = self.new_task("many", [([64, 64 + i], "float32") for i in range(MANY_CASES)])
        seconds = quickest(COMMAND, "check-task", many, times=1)
        goldens = sum(self.golden_passes(many))
        show(f"check-task, {MANY_CASES} cases", seconds, imports=self.imports, goldens=goldens)

    def calibrate(self) -> None:
        def seconds(task: Path, *flags: str) -> float:
            output = ["--output", self.path / "anchors.json"]
            return quickest(COMMAND, "calibrate", "--task-dir", task, *output, *flags, times=1)

        for_a_part = seconds(self.small, "--hardware", "910b2")
        show("calibrate, bounds of the scaffold", for_a_part, imports=self.imports)
        # The probes run for a set time.
        fixed = {"imports": self.imports, "peaks": 1.1}
        show("calibrate, the scaffold", seconds(self.small), **fixed)
        # The truth, the trace, two warm-ups and five timed calls.
        goldens = self.truths + 8 * self.natives
        show("calibrate, 84 M values", seconds(self.large), **fixed, goldens=goldens)

    def repro(self) -> None:
        flags = [self.path / "repro", "--case-id", 1, "--eval-seed", 0, *self.cache]
        seconds = quickest(COMMAND, "repro", "--task-dir", self.small, *flags)
        show("repro, 262 k values", seconds, imports=self.imports)
        seconds = quickest(COMMAND, "repro", "--task-dir", self.large, *flags)
        files = quickest("cp", "-r", self.path / "repro", self.path / "copy", times=1)
        show("repro, 17 M values", seconds, imports=self.imports, files=files)

    def check_submission(self) -> None:
        run([COMMAND, "golden-submission", self.path / "goldens"])
        seconds = quickest(COMMAND, "check-submission", self.path / "goldens", *self.cache)
        show("check-submission, 53 operators", seconds, imports=self.imports)

    def builds(self) -> None:
        example = shutil.copytree(ROOT / "examples/cpu_kernels", self.path / "example")
        self.build("the example", example)
        tree = self.path / "tree"
        for i in range(TREE_FILES):
            (tree / f"include/{i % 100}").mkdir(parents=True, exist_ok=True)
            (tree / f"include/{i % 100}/{i}.h").write_bytes(os.urandom(TREE_FILE_BYTES))
        (tree / "cann_bench").mkdir()
        (tree / "cann_bench/__init__.py").write_text("def sigmoid(x): ...")
        (tree / "build.sh").write_text(PACK)
        self.build(f"{TREE_FILES} files", tree)

    def build(self, name: str, source: Path) -> None:
        check = [COMMAND, "check-submission", source, *self.cache]
        uncached, cached = quickest(*check, times=1), quickest(*check)
        copy = self.path / f"{source.name}-copy"
        files = quickest("cp", "-r", source, copy, times=1)
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        script = run(["env", "-C", copy, "bash", "build.sh"], {"PATH": path}).seconds
        show(f"a build of {name}", uncached, imports=self.imports, copy=files, script=script)
        show(f"a build of {name}, cached", cached, imports=self.imports)


def main() -> None:
    parts = [
        "scaffolds",
        "doctor",
        "check_task",
        "calibrate",
        "repro",
        "check_submission",
        "builds",
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    chosen = parser.parse_args().only
    with tempfile.TemporaryDirectory() as directory:
        tools = Tools(Workspace(directory))
        for part in chosen:
            getattr(tools, part)()


if __name__ == "__main__":
    main()
