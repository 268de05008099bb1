"""Workers that are forked, or started ahead, are as new as any others."""

import json
import os
import signal
import subprocess
import sys
import textwrap

import pytest
from harness import Harness
from stand_in import DOUBLE, AscendMachine
from test_sandbox import obstacle

# Evaluates each submission that is named on a line, and answers with the first case's error.
DRIVER = """
import json, sys
import kernel_eval

with kernel_eval.Workers() as workers:
    for line in sys.stdin:
        source, tasks = line.strip(), sys.argv[1]
        result = kernel_eval.evaluate(source, task_dir=tasks, no_perf=True, workers=workers)
        print(json.dumps(result.report["operators"][0]["cases"][0]["error_msg"]), flush=True)
"""
# Tells what it finds, and then leaves all that it can.
TENANT = """
import builtins, json, os, random, tempfile
import numpy

def double(x):
    places = [".", os.environ["HOME"], tempfile.gettempdir(), os.path.dirname(__file__)]
    files = [os.path.join(place, "left") for place in [*places, "/dev/shm"]]
    facts = {
        "traces": [
            *filter(lambda file: attempt(lambda: os.open(file, os.O_RDWR)), files),
            *filter(lambda name: hasattr(builtins, name) or name in os.environ, ["LEFT"]),
            *filter(lambda name: hasattr(torch.ops.left, name), ["behind"]),
        ],
        "draws": DRAWS,
        "descriptors": [fd for fd in range(3, 1024) if attempt(lambda: os.fstat(fd))],
        "secret": "hunter2" in open("/proc/self/environ").read() + str(os.environ),
        "scratch": len({os.path.realpath(place) for place in places[:3]}),
        "layout": id(torch.Tensor),
    }
    for file in files:
        attempt(lambda: os.open(file, os.O_RDWR | os.O_CREAT))
    builtins.LEFT = os.environ["LEFT"] = "behind"
    torch.library.define("left::behind", "() -> ()")
    torch.manual_seed(0), random.seed(0), numpy.random.seed(0)
    raise RuntimeError(json.dumps(facts))

def attempt(action):
    try:
        return action()
    except OSError:
        return None

DRAWS = [torch.rand(1, dtype=torch.float64).item(), random.random(), numpy.random.rand()]
"""
LISTS = "def double(x):\n    return torch.tensor([2 * it for it in x.tolist()])\n"


class TrainingLoop:
    def __init__(self, harness):
        self.harness = harness
        self.process = subprocess.Popen(
            [sys.executable, "-c", DRIVER, harness.tasks],
            cwd=harness.path,
            env=harness.environment,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate(timeout=300)
        assert self.process.returncode == 0

    def error_of(self, code):
        print(self.harness.submission(code), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def facts_of(self, code):
        return facts_in(self.error_of(code))

    def waiting(self):
        """The command lines of its Python children, by id."""
        tasks = f"/proc/{self.process.pid}/task"
        lists = [read(f"{tasks}/{thread}/children") for thread in os.listdir(tasks)]
        commands = {int(pid): read(f"/proc/{pid}/cmdline") for pid in " ".join(lists).split()}
        return {pid: it for pid, it in commands.items() if "kernel_eval.worker" in it}


def read(path):
    with open(path) as file:
        return file.read()


def facts_in(message):
    return json.loads(message.partition("RuntimeError: ")[2].splitlines()[0])


def add_double(harness, factor=2, cases=({},)):
    harness.task("double", f"def double(x: Tensor):\n    return x * {factor}", cases)


@pytest.mark.parametrize("mechanism", ["namespaces", "landlock"])
def test_nothing_passes_from_one_submission_to_the_next(harness, mechanism):
    if reason := obstacle(mechanism, None):
        pytest.skip(reason)
    harness.environment |= {"KERNEL_BENCH_SANDBOX": mechanism, "MY_PASSWORD": "hunter2"}
    add_double(harness)
    with TrainingLoop(harness) as loop:
        all_facts = [loop.facts_of(TENANT) for _ in range(3)]
    for facts in all_facts:
        assert (facts["traces"], facts["secret"], facts["scratch"]) == ([], False, 1)
        # The mapping of the mailbox holds one.
        assert len(facts["descriptors"]) == 1
    assert len({draw for facts in all_facts for draw in facts["draws"]}) == 9
    assert len({facts["layout"] for facts in all_facts}) == 1, "they were not forked"
    assert not list((harness.path / "tmp").iterdir())


def test_a_warm_run_meets_changed_goldens_and_dead_parents(harness):
    add_double(harness)
    with TrainingLoop(harness) as loop:
        assert loop.error_of(LISTS) is None
        assert "SUB-BEH-001" in loop.error_of("def double(x):\n    return x + x")
        add_double(harness, factor=3)
        assert loop.error_of(LISTS) is not None
        parents = loop.waiting()
        assert parents
        for pid in parents:
            os.kill(pid, signal.SIGKILL)
        assert loop.error_of(LISTS.replace("2 *", "3 *")) is None


def test_one_run_imports_pytorch_once(harness):
    layout = "raise RuntimeError(__import__('json').dumps(id(torch.Tensor)))"
    golden = f"def double(x: Tensor):\n    if len(x) == 1:\n        {layout}\n    return x"
    harness.task("double", golden, [{"input_shape": [[1]]}, {}, {}])
    result = harness.evaluate(harness.submission(f"def double(x):\n    {layout}"), "--no-perf")
    assert [case["fault"] for case in result.cases.values()] == ["task", "candidate", "candidate"]
    assert len({facts_in(case["error_msg"]) for case in result.cases.values()}) == 1


def test_a_fork_has_the_threads_and_huge_pages_of_a_fresh_process(harness):
    del harness.environment["OMP_NUM_THREADS"]
    add_double(harness)
    code = """
        import json, os

        def flags_at(address):
            inside = False
            for line in open("/proc/self/smaps"):
                if "-" in (first := line.split()[0]):
                    low, high = (int(it, 16) for it in first.split("-"))
                    inside = low <= address < high
                elif inside and first == "VmFlags:":
                    return line.split()

        def double(x):
            large = torch.ones(1 << 25)
            threads = len(os.listdir("/proc/self/task"))
            huge = "hg" in flags_at(large.data_ptr() + large.nbytes - 1)
            cores = sorted(os.sched_getaffinity(0))
            raise RuntimeError(json.dumps([torch.get_num_threads(), threads, huge, cores]))
        """
    forked = facts_in(harness.check(harness.submission(code)).cases["double_1"]["error_msg"])
    fresh = subprocess.run(
        [sys.executable, "-c", f"import torch\n{textwrap.dedent(code)}\ndouble(0)"],
        env=harness.environment | {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"},
        capture_output=True,
        text=True,
    )
    fresh_facts = facts_in(fresh.stderr)
    # Forking ends the idle pool of a BLAS library, which starts it again when it is needed.
    assert forked[0] <= forked.pop(1) <= fresh_facts.pop(1)
    assert forked == fresh_facts


def test_a_card_gets_a_fresh_process_that_was_started_ahead(tmp_path):
    harness = Harness(tmp_path)
    # Where a worker can tell its own id.
    harness.environment["KERNEL_BENCH_SANDBOX"] = "landlock"
    if reason := obstacle("landlock", None):
        pytest.skip(reason)
    AscendMachine(harness.path, harness.environment, cards=1)
    add_double(harness)
    with TrainingLoop(harness) as loop:
        assert loop.error_of(DOUBLE) is None
        waiting = loop.waiting()
        pid = loop.facts_of("import os\ndef double(x):\n    raise RuntimeError(os.getpid())")
    assert waiting[pid].endswith("kernel_eval.worker\0candidate\0")
