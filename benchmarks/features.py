"""Times each feature through each interface, beside the work that no evaluator could avoid.

That work is done here in PyTorch, on memory that is mapped already, and the best of three tries
counts: write the float64 inputs and compute the truth, write the inputs and call the kernel, run
the hooks, and read both results. Each ratio is to that work plus the interface's start-up, which
is its time for one tiny case.
"""

import argparse
import ctypes
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

import torch
import yaml
from common import ROOT, Workspace, cases_of, run
from service import Service

import kernel_eval

sys.path.insert(0, str(ROOT / "tests/e2e"))
from ray_cluster import ADDRESS, Cluster

# Cases, and about how many elements each has.
SIZES = {"small": (100, 4_000), "large": (20, 16_000_000)}
INTERFACES = ["cli", "python", "service", "ray"]
WARMUP, REPEAT = 3, 5
HEADER = "import torch\nfrom torch import Tensor\n"
INDEX = {"name": "index", "compare": False}


@dataclass
class Feature:
    name: str
    # The bodies of the golden and, if it is another, of the kernel.
    golden: str = "x * 0.75"
    kernel: str = ""
    dtype: str = "float16"
    hooks: str = ""
    members: int = 0
    outputs: list[dict[str, Any]] = field(default_factory=lambda: [{"name": "y"}])
    options: dict[str, Any] = field(default_factory=dict)
    passes: bool = True

    def function(self, name: str, body: str) -> str:
        annotation = "list[Tensor]" if self.members else "Tensor"
        return f"def {name}(x: {annotation}, dim: int = -1):\n    return {body}\n"


FEATURES = [
    *(Feature(it, dtype=it) for it in ["float16", "bfloat16", "float32", "float64"]),
    *(
        Feature(it, "(x.float() * 0.75).to(x.dtype)", dtype=it)
        for it in ["float8_e4m3fn", "float8_e5m2"]
    ),
    *(
        Feature(f"{sign}int{bits}", "x.clone()", dtype=f"{sign}int{bits}")
        for bits in [8, 16, 32, 64]
        for sign in ["", "u"]
    ),
    Feature("bool", "~x", dtype="bool"),
    Feature("normal", options={"input_dist": "normal"}),
    Feature("lists", "[it * 0.75 for it in x]", members=16),
    Feature("get_input", hooks="def get_input(x, **_):\n    return [x.abs()]"),
    Feature("get_output", hooks="def get_output(y, **_):\n    return [y.abs()]"),
    Feature(
        "validate",
        hooks="def validate_outputs(outputs, x):\n    return outputs[0] <= 1",
        outputs=[{"name": "y", "compare": False, "validate": True}],
    ),
    Feature(
        "top_k",
        "tuple(x.topk(8))",
        outputs=[
            {"name": "y"},
            INDEX | {"index_gather": {"input": "x", "value_output": "y", "distinct": True}},
        ],
    ),
    Feature(
        "arg_max",
        "x.argmax(dim)",
        outputs=[INDEX | {"index_gather": {"input": "x", "value_reduce": "amax"}}],
    ),
    Feature("wrong", kernel="x * 0.5", passes=False),
    Feature("raising", kernel="1 / 0", passes=False),
    Feature("hidden", options={"hidden": True}),
    Feature("timed", options={"no_perf": False}),
]


@dataclass
class Workload:
    feature: Feature
    size: str
    shapes: list[list[int]]

    @property
    def name(self) -> str:
        return f"{self.feature.name}_{self.size}"

    @property
    def options(self) -> dict[str, Any]:
        """A fresh key, so that no truth is cached."""
        options = {"operator": self.name, "eval_seed": -1, "torch_op_guard_mode": "off"}
        options |= {"no_perf": True} | self.feature.options
        if "hidden" in options:
            options["hidden"] = len(self.shapes)
        return {name: value for name, value in options.items() if value is not False}

    @property
    def kernel(self) -> str:
        return self.feature.function(self.name, self.feature.kernel or self.feature.golden)

    @property
    def golden(self) -> str:
        return self.feature.function(self.name, self.feature.golden) + self.feature.hooks

    def write(self, workspace: Workspace) -> None:
        feature = self.feature
        cases = [
            {
                "input_shape": [[shape] * feature.members or shape],
                "dtype": feature.dtype,
                "attrs": {"dim": -1},
                "value_range": [-1, 1] if "float" in feature.dtype else None,
            }
            for shape in self.shapes
        ]
        directory = workspace.task(self.name, HEADER + self.golden, cases, feature.outputs)
        count = self.shapes[0][0] * self.shapes[0][1]
        family = {"input_shape": [f"shape(2, {count}, {count * 11 // 10})"], "dtype": feature.dtype}
        (directory / "space.yaml").write_text(yaml.safe_dump({"families": [family]}))

    def unavoidable_seconds(self) -> float:
        golden: dict[str, Any] = {}
        kernel: dict[str, Any] = {}
        exec(HEADER + self.golden, golden)
        exec(HEADER + self.kernel, kernel)
        seconds = sum(self._case_seconds(it, golden, kernel[self.name]) for it in self.shapes)
        return seconds * (2 if "hidden" in self.options else 1)

    def _case_seconds(self, shape: list[int], golden: dict[str, Any], kernel: Any) -> float:
        feature = self.feature
        dtype = getattr(torch, feature.dtype)
        native = (torch.rand(shape) * (1 if dtype.is_floating_point else 100)).to(dtype)
        wide = native.double() if dtype.is_floating_point else native

        def call(function: Callable[..., Any], values: torch.Tensor) -> None:
            members = range(max(feature.members, 1))
            for _ in members:
                torch.empty(values.nbytes, dtype=torch.uint8).fill_(1)
            try:
                result = function([values for _ in members] if feature.members else values)
            except ZeroDivisionError:
                return
            for output in result if isinstance(result, list | tuple) else [result]:
                if "get_output" in golden:
                    (output,) = golden["get_output"](output)
                output.view(torch.uint8).max()

        def once() -> float:
            start = time.perf_counter()
            if "get_input" in golden:
                call(golden["get_input"], native)
            if "validate_outputs" in golden:
                call(lambda x: golden["validate_outputs"]([x], x), native)
            call(golden[self.name], wide)
            for _ in range(1 if "no_perf" in self.options else WARMUP + REPEAT):
                call(kernel, native)
            return time.perf_counter() - start

        return min(once() for _ in range(3))


def draw_workload(feature: Feature, size: str, dice: random.Random) -> Workload:
    cases, elements = SIZES[size]
    elements //= max(feature.members, 1)
    widths = [dice.randint(16, min(elements // 4, 5000)) for _ in range(cases)]
    return Workload(feature, size, [[elements // width, width] for width in widths])


Interface = Callable[[dict[str, Any]], dict[str, Any]]


def open_interfaces(
    names: list[str], workspace: Workspace, source: Any, stack: ExitStack
) -> Iterator[tuple[str, Interface]]:
    """Each takes the options of a run and gives its report. One is open at a time."""
    tasks = workspace.path / "tasks"

    def by_command(options: dict[str, Any], before: Any = (), after: Any = ()) -> dict[str, Any]:
        flags = [
            f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
            for name, value in options.items()
        ]
        command = workspace.command(source, "--task-dir", tasks, *flags, *after)
        run([*before, *command], statuses=(0, 1))
        return workspace.report()

    if "cli" in names:
        yield "cli", by_command
    if "python" in names:
        with kernel_eval.Workers() as workers:
            places = {"task_dir": tasks, "cache_dir": workspace.cache, "workers": workers}
            yield "python", lambda it: kernel_eval.evaluate(source, **places, **it).report
    if "service" in names:
        archive = subprocess.check_output(["tar", "cz", "dist"], cwd=source)
        service = Service(workspace)
        stack.callback(service.kill)

        def by_service(options: dict[str, Any]) -> dict[str, Any]:
            query = "".join(f"&{name}={str(value).lower()}" for name, value in options.items())
            job = service.judge(archive, query, faults=(None, "candidate"))
            return json.loads(service.ask(f"/v1/jobs/{job['id']}/report"))

        yield "service", by_service
    if "ray" in names:
        cluster = stack.enter_context(Cluster())
        cluster.add_node("node", sorted(os.sched_getaffinity(0)))
        yield "ray", lambda it: by_command(it, cluster.enter, ["--ray", ADDRESS])


def seconds_of(interface: Interface, workload: Workload, shows_phases: bool) -> float:
    if "no_perf" not in workload.options:
        interface(workload.options)  # Measures the anchors.
    start = time.perf_counter()
    report = interface(workload.options)
    seconds = time.perf_counter() - start
    verdicts = [case["status"] == "success" for case in cases_of(report)]
    if verdicts != [workload.feature.passes] * len(workload.shapes):
        sys.exit(f"{workload.name} has other verdicts: {cases_of(report)[:1]}")
    if shows_phases:
        phases = report["wall_time"]["phases"].items()
        print(workload.name, *(f"{name} {1e3 * it:.0f}," for name, it in phases if it >= 0.002))
    return seconds


def keep_freed_memory() -> None:
    trim_threshold, mmap_max = -1, -4
    ctypes.CDLL(None).mallopt(trim_threshold, 2**31 - 1)
    ctypes.CDLL(None).mallopt(mmap_max, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--features", nargs="+", default=[it.name for it in FEATURES])
    parser.add_argument("--sizes", nargs="+", default=list(SIZES))
    parser.add_argument("--interfaces", nargs="+", default=INTERFACES)
    parser.add_argument("--seed", type=int, help="of the shapes; new ones each time without it")
    parser.add_argument("--phases", action="store_true", help="print where the time went, in ms")
    arguments = parser.parse_args()
    keep_freed_memory()
    dice = random.Random(arguments.seed)
    start_up = Workload(Feature("start"), "up", [[8, 8]])
    workloads = [
        draw_workload(feature, size, dice)
        for size in arguments.sizes
        for feature in FEATURES
        if feature.name in arguments.features
    ]
    floors = [it.unavoidable_seconds() for it in workloads]
    importing = min(run([sys.executable, "-c", "import torch"]).seconds for _ in range(2))

    columns: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as directory, ExitStack() as stack:
        workspace = Workspace(directory)
        for workload in [start_up, *workloads]:
            workload.write(workspace)
        code = HEADER + "".join(it.kernel for it in [start_up, *workloads])
        source = workspace.submission("kernels", {"__init__.py": code})
        for name, interface in open_interfaces(arguments.interfaces, workspace, source, stack):
            least = min(seconds_of(interface, start_up, arguments.phases) for _ in range(3))
            times = [seconds_of(interface, it, arguments.phases) for it in workloads]
            columns[name] = [f"{1e3 * least:.0f} ms {least / importing:5.2f}x"] + [
                f"{1e3 * seconds:.0f} ms {seconds / (least + floor):5.2f}x"
                for seconds, floor in zip(times, floors, strict=True)
            ]

    names = ["start-up, `import torch`", *(it.name for it in workloads)]
    print(f"{'':<26}{'unavoidable':>12}", *(f"{name:>16}" for name in columns))
    for name, floor, *cells in zip(names, [importing, *floors], *columns.values(), strict=True):
        print(f"{name:<26}{1e3 * floor:>9.0f} ms", *(f"{cell:>16}" for cell in cells))


if __name__ == "__main__":
    main()
