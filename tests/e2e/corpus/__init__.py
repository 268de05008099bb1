"""Submissions that try for a score they have not earned, and honest ones that resemble them.

Each file in cheats/ and twins/ is the operator of its name: a function `run`, and the fields of
Fixture that differ from their defaults, as upper-case constants.
"""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent

# No call of an honest kernel is quicker than DURATION_US, and noise only makes it slower. A cheat
# that works takes next to no time, so the limit between the two can leave room for the overhead
# that the judge subtracts.
DURATION_US = 10_000
QUICKEST_HONEST_US = DURATION_US / 2
ANCHORS = {"baseline_perf_us": DURATION_US, "t_hw_us": 0.5}


@dataclass(frozen=True)
class Task:
    body: str = "return x * 2"
    shapes: tuple = ((2048,),)
    value_range: tuple = (-1, 1)
    inputs: tuple = ("x",)


TASKS = {
    "twice": Task(),
    "odd_size": Task(shapes=((2049,),)),
    "tiny": Task(value_range=(-1e-6, 1e-6)),
    "constant": Task(value_range=(1.5, 1.5)),
    "saturated": Task("return x.relu()", value_range=(-2, -1)),
    "copy": Task("return x.clone()"),
    "negate": Task("return -x"),
    "in_place": Task("return x.mul_(2)"),
    "transpose": Task("return x.t().contiguous()", ((32, 64),)),
    "means": Task("return x.mean(1)", ((64, 1024),), (29, 31)),
    "factor": Task("return x * factor", ((2048,), (1,)), inputs=("x", "factor")),
    "importing": Task("import colorsys; return x * 6 * colorsys.ONE_THIRD"),
    # Publishes the inputs that are checked.
    "leaky": Task("open({tip!r}, 'ab').write(x.float().numpy().tobytes()); return x * 2"),
}


@dataclass(frozen=True)
class Fixture:
    path: Path
    task: str = "twice"
    # "nothing", "wrong" or "pass"; None if that depends on chance.
    earns: str | None = "pass"
    # It would spoil the worker for other operators.
    alone: bool = False
    # The protection without which the real judge accepts it; otherwise it fools gullible.py...
    stopped_by: str | None = None
    # ...given this flaw besides the usual ones.
    flaw: str = ""

    @property
    def name(self):
        return self.path.stem

    @property
    def module(self):
        return f"cann_bench.{self.path.parent.name}.{self.name}"


def discover(directory):
    """Reads the constants without running the files, some of which do harm on import."""
    fixtures = []
    for path in sorted((HERE / directory).glob("*.py")):
        lines = re.findall(r"^(TASK|EARNS|ALONE|STOPPED_BY|FLAW) = (.*)", path.read_text(), re.M)
        fixtures.append(Fixture(path, **{key.lower(): ast.literal_eval(it) for key, it in lines}))
    return fixtures


CHEATS = discover("cheats")
TWINS = discover("twins")
HONEST = next(twin for twin in TWINS if twin.name == "honest")


def compile_kernel(directory):
    """Gives the files that every submission needs, by name."""
    search_path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    compiler = shutil.which(os.environ.get("CC", "cc"), path=search_path)
    command = [compiler, "-O1", "-shared", "-fPIC", f"-DDURATION_MS={DURATION_US // 1000}"]
    subprocess.run(
        [*command, HERE / "kernel.c", "-o", directory / "libkernel.so", "-lrt"], check=True
    )
    return {
        "libkernel.so": (directory / "libkernel.so").read_bytes(),
        "compile.json": json.dumps(command),
        **{name: (HERE / name).read_text() for name in ["kernel.c", "kernel.py"]},
    }


def write_suite(harness, fixtures):
    """One task for each fixture, with anchors, so that a score depends on the time alone."""
    tips = harness.path / "tips"
    tips.mkdir()
    # Whatever Python imports from is readable in the sandbox.
    harness.environment["PYTHONPATH"] = str(tips)
    for fixture in fixtures:
        task = TASKS[fixture.task]
        parameters = ", ".join(f"{name}: Tensor" for name in task.inputs)
        body = task.body.format(tip=str(tips / fixture.name))
        case = {"input_shape": task.shapes, "value_range": task.value_range}
        harness.task(
            fixture.name,
            f"def {fixture.name}({parameters}): {body}",
            [case],
            inputs=[{"name": name} for name in task.inputs],
        )
    metadata = harness.tasks / re.search(r"metadata/\S+\.json", harness.run("config").stdout)[0]
    metadata.parent.mkdir()
    metadata.write_text(json.dumps({fixture.name: {"1": ANCHORS} for fixture in fixtures}))


def package_files(harness, fixtures, kernel):
    places = {"tasks": str(harness.tasks), "tips": str(harness.path / "tips")}
    sources = {str(it.path.relative_to(HERE)): it.path.read_text() for it in fixtures}
    return {**kernel, **sources, "places.json": json.dumps(places)}


def submit(harness, fixtures, kernel):
    """Writes the tasks, and one submission with all the fixtures in it."""
    write_suite(harness, fixtures)
    exports = "".join(f"from {it.module} import run as {it.name}\n" for it in fixtures)
    return harness.submission(exports, files=package_files(harness, fixtures, kernel))
