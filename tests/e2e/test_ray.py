"""`eval --ray` on a real cluster of two nodes. The last tests kill them."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest
from faults import buildable, cases_run, copy_task, journals, verdicts, wait_until
from harness import COMMAND, ROOT, Harness
from operators import assert_refused
from ray_cluster import ADDRESS, CLIENT_ADDRESS, Cluster, can_isolate
from stand_in import DOUBLE, AscendMachine

pytestmark = pytest.mark.skipif(not can_isolate(), reason="namespaces are not allowed here")

NODES = {"first": ("Ascend910B2", 2), "second": ("Ascend910B3", 1)}
UNTIMED = ["--no-perf", "--torch-op-guard-mode", "off"]
COPY = "def copy(x, fault): return x.clone()"

HIDDEN_SPACE = """
families: [{let: {n: "int(2, 99)"}, input_shape: "[[n]]", dtype: float32, value_range: "[-1, 1]"}]
"""
# Notes each public case that a node begins, and holds the node until the other has begun one too.
MEETING = """
import os, pathlib, time

def get_input(x):
    if x.numel() >= 100 and (node := os.environ.get("NODE")):
        notes = pathlib.Path({notes!r})
        with open(notes / node, "a") as file:
            print(x.numel(), file=file)
        while len(list(notes.iterdir())) < 2:
            time.sleep(0.01)
    return (x,)
"""
BUILD = """
set -e
echo "BUILD = $RANDOM$RANDOM$RANDOM" | tee cann_bench/stamp.py
mkdir dist; python3 -m zipfile -c dist/cann_bench-1.0-py3-none-any.whl cann_bench
"""
# An exception's text is the only way out of the sandbox.
PACKAGE = """
import glob, os
from .stamp import BUILD

def double(x): return x * 2
def wrong(x): return x * 3

def spy(x):
    def is_readable(path):
        try:
            return bool(open(path).read())
        except OSError:
            return False
    found = glob.glob({top!r} + "/**/golden.py", recursive=True)
    raise RuntimeError(f"build {{BUILD}} reads {{[it for it in found if is_readable(it)]}}.")
"""
ACTOR_STATES = """
import sys, ray
ray.init(sys.argv[1])
actors = ray._private.state.actors().values()
print(*{it["State"] for it in actors if it["ActorClassName"] == "Judge"})
"""


def with_inherited(*paths):
    return ":".join([*map(str, paths), *filter(None, [os.environ.get("PYTHONPATH")])])


class Driver(Harness):
    """A user on the head node's machine, who has no PyTorch."""

    def __init__(self, directory, cluster):
        super().__init__(directory)
        self.cluster = cluster
        self.site = directory / "site"
        self.site.mkdir()
        self.lack("torch")

    def lack(self, package):
        (self.site / "sitecustomize.py").write_text(f"import sys; sys.modules['{package}'] = None")

    def start_on_ray(self, *flags, address=ADDRESS):
        (self.reports / "run.json").unlink(missing_ok=True)
        words = ["eval", "--task-dir", self.tasks, "--eval-code", "run", "--ray", address, *flags]
        return self.start_inside(*words)

    def start_inside(self, *words):
        return subprocess.Popen(
            [*self.cluster.enter, COMMAND, *map(str, words)],
            cwd=self.path,
            env={**self.environment, "PYTHONPATH": with_inherited(self.site)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def on_ray(self, *flags, **options):
        return self.finish(self.start_on_ray(*flags, **options))


@pytest.fixture(scope="module")
def cluster():
    """All its files lie where Python imports from, so they are readable unless they are hidden."""
    with Cluster() as cluster:
        job = cluster.session / "working_dir"
        cores = sorted(os.sched_getaffinity(0))
        for core, (name, (chip, cards)) in zip([cores[0], cores[-1]], NODES.items(), strict=True):
            environment = {
                "NODE": name,
                "PATH": os.environ["PATH"],
                "PYTHONPATH": with_inherited(cluster.path, job),
            }
            AscendMachine(cluster.local, environment, cards=cards, chip=chip)
            shutil.move(cluster.local / "Ascend", cluster.path / name / "Ascend")
            cluster.add_node(name, [core], ["--resources", json.dumps({"NPU": cards})], environment)
        job.mkdir()
        for directory in [cluster.path, job]:
            (directory / "golden.py").write_text("# a secret")
        yield cluster


@pytest.fixture
def driver(tmp_path, cluster):
    return Driver(tmp_path, cluster)


def hidden_cases(result):
    operators = result.report["hidden"]["operators"]
    return [(case["inputs"], case["status"]) for it in operators for case in it["cases"]]


def spies(result):
    return result.operators["spy"]["cases"]


def warnings_of(result):
    return "\n".join(result.report["warnings"])


@pytest.fixture(scope="module")
def story(tmp_path_factory, cluster):
    """One submission: twice on the cluster, and once on one machine."""
    driver = Driver(tmp_path_factory.mktemp("story"), cluster)
    notes = driver.path / "notes"
    for first, name in [(100, "double"), (200, "wrong"), (300, "spy")]:
        golden = MEETING.format(notes=str(notes)) + f"def {name}(x: Tensor): return x * 2"
        task = driver.task(name, golden, [{"input_shape": [[first + i]]} for i in range(3)])
        (task / "space.yaml").write_text(HIDDEN_SPACE)
    source = buildable(driver, BUILD)
    (source / "cann_bench").mkdir()
    (source / "cann_bench/__init__.py").write_text(PACKAGE.format(top=str(cluster.path)))
    flags = [source, "--device", "cpu", "--torch-op-guard-mode", "off", "--hidden", "1"]

    def run_on_ray():
        shutil.rmtree(notes, ignore_errors=True)
        notes.mkdir()
        result = driver.on_ray(*flags)
        assert result.report, result.stderr
        result.sizes = {node: (notes / node).read_text().split() for node in NODES}
        return result

    first = run_on_ray()
    log = (source / "_compile.log").read_text()
    again = run_on_ray()
    local = driver.evaluate(*flags)
    return SimpleNamespace(first=first, again=again, local=local, log=log, driver=driver)


def test_the_verdicts_are_those_of_a_local_run(story):
    ray, local = story.first, story.local
    assert ray.status == local.status == 1
    assert verdicts(ray) == verdicts(local)
    assert [case["status"] for case in ray.operators["double"]["cases"]] == ["success"] * 3
    for key in ["tasks_version", "key_fingerprint", "submission"]:
        assert ray.report[key] == local.report[key]
    assert hidden_cases(ray) == hidden_cases(local) and len(hidden_cases(ray)) == 3
    assert ray.report["warnings"] == []


def test_both_nodes_judge_one_build(story):
    assert story.first.report["setup_info"]["environment"]["nodes"] == "2"
    assert len({case["device"] for case in story.first.cases.values()}) == 2
    builds = {re.search(r"build (\d+)", it["error_msg"])[1] for it in spies(story.first)}
    assert builds == {story.log.split()[-1]}
    assert story.first.stderr.count("The same build is cached") == 1


def test_a_candidate_can_read_nothing_of_rays(story, cluster):
    for case in spies(story.first):
        assert f"reads ['{cluster.path}/golden.py']." in case["error_msg"]


def test_a_node_begins_with_what_it_judged_before(story):
    for node in NODES:
        assert story.again.sizes[node][0] in story.first.sizes[node]


def test_the_anchors_stay_the_same(story):
    def anchors(result):
        return [
            (it["baseline_raw_us"], it["t_hw_us"]) for it in result.operators["double"]["cases"]
        ]

    assert anchors(story.again) == anchors(story.first)
    assert all(baseline and bound for baseline, bound in anchors(story.first))


def test_a_plugin_is_shipped_with_its_tasks(driver):
    example = ROOT / "examples/plugins/python"
    driver.tasks = example / "problems"
    bench = ["--plugin", example / "activations.py", "--bench-name", "activations"]
    result = driver.on_ray(example / "submission", *bench, "--device", "cpu", "--no-perf")
    assert result.status == 0, result.stderr
    assert result.report["checker"] == "largest_error" and len(result.operators) == 2


def test_a_failed_build_is_reported_as_locally(driver):
    copy_task(driver, ["", ""])
    source = buildable(driver, 'echo "$PWD/a.cpp:1:1: error: no such luck"; exit 1')
    result = driver.on_ray(source, "--device", "cpu")
    assert result.status == 1, result.stderr
    assert [case["status"] for case in result.cases.values()] == ["cascade"] * 2
    assert result.report["result_stage"] == "compile_failed"
    assert "no such luck" in result.operators["copy"]["compilation_error"]
    assert "no such luck" in (source / "_compile.log").read_text()
    assert result.report["warnings"] == []


def test_ctrl_c_and_resume(driver):
    gate, reached = driver.path / "gate", driver.path / "reached"
    wait = f"while os.path.exists('{gate}'): pathlib.Path('{reached}').touch(); time.sleep(0.01)"
    copy_task(driver, ["", "", f"golden: {wait}"])
    flags = [driver.submission(COPY), "--device", "cpu", *UNTIMED]
    gate.touch()
    process = driver.start_on_ray(*flags)
    wait_until(reached.exists)
    next(line for line in process.stderr if line.startswith("[2/3]"))
    process.send_signal(signal.SIGINT)
    partial = driver.finish(process)
    assert partial.status == 3 and partial.report["interrupted"]
    assert [case["fault"] for case in partial.cases.values()] == [None, None, "harness"]

    wait_until(lambda: not any(driver.cluster.session.glob("kernel-bench-*")))

    gate.unlink()
    resumed = driver.on_ray(*flags, "--resume")
    assert (resumed.status, cases_run(resumed)) == (0, [3]), resumed.stderr
    assert len(resumed.cases) == 3 and journals(driver) == []


def test_cards_are_the_default_and_only_the_most_plentiful_kind_is_used(driver):
    driver.task("double", "def double(x: Tensor): return x * 2", [{}] * 3)
    result = driver.on_ray(driver.submission(DOUBLE))
    assert result.status == 0, result.stderr
    assert re.search("left out: .*910b3.*910b2", warnings_of(result))
    environment = result.report["setup_info"]["environment"]
    assert [environment[key] for key in ["npu", "nodes", "cards"]] == ["Ascend910B2", "1", "2"]
    assert [case["elapsed_us"] for case in result.cases.values()] == [40] * 3


@pytest.mark.parametrize(
    ("address", "flags", "says"),
    [
        ("127.0.0.1:1", [], "cannot connect to a Ray cluster at 127.0.0.1:1: "),
        ("local", [], "HOST:PORT"),
        (f"http://{ADDRESS}", [], "HOST:PORT"),
        (ADDRESS, ["--device", "cuda"], "has the resource GPU"),
        (ADDRESS, ["--device", "cpu", "--ray-hardware", "910"], "--ray-hardware 910 does not name"),
    ],
)
def test_a_cluster_that_cannot_serve_is_refused(driver, address, flags, says):
    copy_task(driver, [""])
    assert_refused(driver.on_ray(driver.submission(COPY), *flags, address=address), says)


@pytest.mark.skipif(not find_spec("grpc"), reason="Ray Client needs ray[client]")
def test_a_driver_outside_the_cluster_leaves_its_nodes_free(driver):
    copy_task(driver, [""])
    flags = [driver.submission(COPY), "--device", "cpu", *UNTIMED]
    proxied = driver.on_ray(*flags, address=CLIENT_ADDRESS)
    assert (proxied.status, proxied.report["passed_cases"]) == (0, 1), proxied.stderr
    status = [*driver.cluster.enter, sys.executable, "-c", ACTOR_STATES, ADDRESS]
    assert subprocess.check_output(status, text=True).split() == ["DEAD"]


def test_missing_ray_is_named(driver):
    copy_task(driver, [""])
    driver.lack("ray")
    assert_refused(driver.on_ray(driver.submission(COPY)), "pip install 'ray>=2.40'")


def test_dying_nodes_and_judges_leave_one_record_for_each_case(driver):
    """The second node is killed in its first case, and the last case kills each judge."""
    reached = driver.path / "reached"
    meet = (
        f"golden: \nreached = pathlib.Path('{reached}')\n"
        "if os.environ['NODE'] == 'second': reached.touch(); time.sleep(600)\n"
        "while not reached.exists(): time.sleep(0.01)\n"
    )
    copy_task(driver, [meet] * 6 + [meet + "os.kill(os.getppid(), 9)"])
    process = driver.start_on_ray(driver.submission(COPY), "--device", "cpu", *UNTIMED)
    wait_until(reached.exists)
    driver.cluster.kill("second")
    result = driver.finish(process)

    assert result.status == 3, result.stderr
    assert cases_run(result) == [1, 2, 3, 4, 5, 6, 7]
    assert [case["fault"] for case in result.cases.values()] == [None] * 6 + ["harness"]
    assert "3 judges died" in result.cases["copy_7"]["error_msg"]
    assert len(set(re.findall(r"the node (.*) was lost", warnings_of(result)))) == 2


def test_a_service_keeps_its_jobs_while_the_cluster_is_away(driver):
    copy_task(driver, [""])
    cluster, data = driver.cluster, driver.path / "data"
    flags = ["--port", 0, "--data-dir", data, "--task-dir", driver.tasks, "--device", "cpu"]
    assert_refused(
        driver.finish(driver.start_inside("serve", *flags, "--ray", "local")), "HOST:PORT"
    )
    processes = [driver.start_inside("serve", *flags, *UNTIMED, "--ray", ADDRESS)]
    try:
        url = processes[0].stdout.readline().split()[-1]
        driver.environment["KERNEL_BENCH_TOKEN"] = (data / "token").read_text()
        cluster.kill_nodes()
        remote = ["--remote", url, "--eval-code", "run"]
        processes.append(driver.start_inside("eval", driver.submission(COPY), *remote))
        assert "Waiting for the cluster\n" in processes[1].stderr
        cluster.add_node("third", sorted(os.sched_getaffinity(0))[:1])
        result = driver.finish(processes[1])
        assert (result.status, result.report["passed_cases"]) == (0, 1), result.stderr
    finally:
        for process in processes:
            process.kill()
            process.communicate()
