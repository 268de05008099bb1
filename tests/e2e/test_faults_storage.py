"""A full disk, a damaged cache and a second run lose nothing and change no verdict."""

import json
import random
import re
import subprocess

import pytest
from faults import KERNEL, cases_run, copy_task, journals, leftovers, verdicts
from harness import COMMAND

SMALL_DISK = "mount -t tmpfs -o size=1m tmpfs"


def evaluate_after(harness, script, source):
    """Runs the shell `script` and then the command, with mounts that nobody else sees."""
    private = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    if subprocess.run([*private, f"{SMALL_DISK} {harness.path}"]).returncode != 0:
        pytest.skip("needs a mount namespace")
    command = [COMMAND, "eval", source, "--task-dir", harness.tasks, "--eval-code", "run"]
    process = subprocess.Popen(
        [*private, f'{script}; exec "$@"', "sh", *command, "--no-perf"],
        cwd=harness.path,
        env=harness.environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    return harness.finish(process)


def fill(directory):
    full = f"cat /dev/zero >{directory}/filler 2>/dev/null || true"
    return f"mkdir -p {directory}; {SMALL_DISK} {directory}; {full}"


def statuses(result):
    return [case["status"] for case in result.cases.values()]


def test_full_disks_for_the_cache_and_the_reports_lose_nothing(harness):
    copy_task(harness, ["", "wrong", ""])
    script = f"{fill(harness.cache)}; {fill(harness.reports)}"
    result = evaluate_after(harness, script, harness.submission(KERNEL))
    assert result.status == 3
    assert "No space left on device" in result.stderr
    (rescued,) = leftovers(harness)
    assert str(rescued) in result.stderr
    result.report = json.loads(rescued.read_text())
    assert statuses(result) == ["success", "failed", "success"]
    assert "journal" in result.report["warnings"][0]


def test_a_full_scratch_disk_does_not_fail_the_build(harness):
    copy_task(harness, [""])
    result = evaluate_after(harness, fill(harness.path / "tmp"), harness.submission(KERNEL))
    assert (result.status, result.report) == (3, None)
    assert re.search(f"{harness.path}/tmp.*No space left on device", result.stderr)


def test_a_case_lost_to_a_full_scratch_disk_can_be_resumed(harness):
    filler = f"golden: os.system('cat /dev/zero >{harness.path}/tmp/filler')"
    copy_task(harness, ["write", filler, "write", "wrong", ""])
    source = harness.submission(KERNEL)
    full = evaluate_after(harness, f"{SMALL_DISK} tmp", source)
    faults = [case["fault"] for case in full.cases.values()]
    assert faults == [None, None, "harness", "candidate", None]
    assert "is full" in full.cases["copy_3"]["error_msg"]

    resumed = harness.evaluate(source, "--no-perf", "--resume")
    assert cases_run(resumed) == [3]
    assert statuses(resumed) == ["success", "success", "success", "failed", "success"]
    assert journals(harness) == []


def flip_a_bit(content, rng):
    position = rng.randrange(len(content))
    return content[:position] + bytes([content[position] ^ 0x40]) + content[position + 1 :]


DAMAGES = [
    flip_a_bit,
    lambda content, rng: content[:-1] + bytes([content[-1] ^ 0x40]),
    lambda content, rng: content[: rng.randrange(len(content))],
    lambda content, rng: b"",
    lambda content, rng: bytes(len(content)),
    lambda content, rng: rng.randbytes(len(content)),
    lambda content, rng: content + b"more",
]


def test_two_runs_share_their_directories_and_a_third_repairs_the_cache(harness):
    faults = ["", "", "wrong"] * len(DAMAGES)
    copy_task(harness, faults)
    source = harness.submission(KERNEL)
    command = ["eval", source, "--task-dir", harness.tasks, "--no-perf"]
    runs = [harness.start(*command) for _ in range(2)]
    results = [harness.finish(run) for run in runs]
    for result, file in zip(results, harness.reports.glob("*.json"), strict=True):
        assert result.status == 1, result.stderr
        result.report = json.loads(file.read_text())
        assert statuses(result) == ["failed" if fault else "success" for fault in faults]
        assert result.report["warnings"] == []
    assert verdicts(results[0]) == verdicts(results[1])
    assert len(list(harness.reports.iterdir())) == 6
    assert leftovers(harness) == []

    rng = random.Random(1)
    entries = sorted(harness.cache.glob("entries-*/*"))
    assert len(entries) >= len(faults)
    damaged = {it: DAMAGES[i % len(DAMAGES)](it.read_bytes(), rng) for i, it in enumerate(entries)}
    for entry, content in damaged.items():
        entry.write_bytes(content)
    assert verdicts(harness.evaluate(source, "--no-perf")) == verdicts(results[0])
    replaced = [entry for entry, content in damaged.items() if entry.read_bytes() != content]
    assert len(replaced) > len(entries) / 2
