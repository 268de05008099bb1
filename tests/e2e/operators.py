"""Tables of small operators, each a task with its candidate, that share one evaluation."""

import json
import subprocess
import textwrap

DOUBLE = "def op(x: Tensor): return x * 2"


class Operator:
    """Both functions are written as `op`, and the candidate is the golden unless given.

    `says` is a part of every case's error message; without it, every case must pass.
    """

    def __init__(self, golden=DOUBLE, candidate=None, cases=({},), says=None, **proto):
        self.golden = textwrap.dedent(golden)
        self.candidate = textwrap.dedent(candidate or golden)
        self.cases, self.says, self.proto = cases, says, proto


def named(*names):
    return [{"name": name} for name in names]


def submit(harness, table):
    """Writes the tasks, and gives a submission with a module for each."""
    for name, it in table.items():
        harness.task(name, it.golden.replace("def op", f"def {name}"), it.cases, **it.proto)
    header = "import torch\nfrom torch import Tensor\n"
    return harness.submission(
        "".join(f"from ._{name} import op as {name}\n" for name in table),
        files={f"_{name}.py": header + it.candidate for name, it in table.items()},
    )


def cases_of(result, name):
    assert result.report, result.stderr
    assert result.operators[name]["cases"], result.operators[name]["task_error"]
    return result.operators[name]["cases"]


def assert_outcome(result, name, says=None, fault="candidate"):
    for case in cases_of(result, name):
        assert case["fault"] == (fault if says else None), (case["case_id"], case["error_msg"])
        assert says in case["error_msg"] if says else case["status"] == "success"


def assert_refused(result, *parts):
    """Exit status 2 and one message, which has all the parts."""
    assert (result.status, result.report) == (2, None), result.stderr
    (message,) = [line for line in result.stderr.splitlines() if line.startswith("kernel-bench: ")]
    assert "Traceback" not in result.stderr and message.count("kernel-bench: ") == 1
    assert [part for part in parts if part not in message] == [], message


def run_program(harness, *words, cwd=None):
    """Like `Harness.run`, for the other ways to start the product."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    words = list(map(str, words))
    return harness.finish(
        subprocess.Popen(words, cwd=cwd or harness.path, env=harness.environment, **pipes)
    )


class Spy:
    """A file that goldens and hooks, which run unconfined, write notes to."""

    def __init__(self, harness):
        self.file = harness.path / "spy.jsonl"
        self.code = textwrap.dedent(f"""
            import json
            def note(name, x):
                if not x.is_meta:
                    line = json.dumps([name, str(x.dtype)[6:], x.flatten()[:4].tolist()])
                    with open({str(self.file)!r}, "a") as file:
                        print(line, file=file)
        """)

    def take(self):
        """By name, the dtype and first values of each call since the last look."""
        notes = {}
        for line in self.file.read_text().splitlines() if self.file.exists() else []:
            name, *call = json.loads(line)
            notes.setdefault(name, []).append(call)
        self.file.unlink(missing_ok=True)
        return notes
