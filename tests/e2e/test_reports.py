"""The three reports of one run, made in awkward folders from awkward text."""

import json
from html.parser import HTMLParser

import pytest
from harness import Harness
from operators import Operator, submit

HOSTILE = '</script><img src=x onerror="a()"> | [b](c) ``` \x1b[2J é'

UPSTREAM_KEYS = {
    "top": """framework_version tasks_version eval_code timestamp device total_operators total_cases
        passed_cases failed_cases overall_score summary setup_info operators result_stage
        contains_performance""",
    "summary": """total_operators total_cases passed_cases failed_cases cascade_cases pass_rate
        genuine_pass_rate overall_score score_unavailable_reason""",
    "operator": """rel_path operator total_cases passed_cases failed_cases pass_rate avg_speedup
        score compilation_score compile_runtime_score compile_runtime_fail_cases function_score
        performance_score cases compilation_error subprocess_failure_reason score_error_code
        score_error""",
    "case": """rel_path operator case_id status elapsed_us op_times error_msg performance_error_msg
        device timestamp accuracy speedup baseline_perf_us t_hw_us perf_score _perf_result
        failure_type perf_recheck""",
    "accuracy": "passed error_msg output_results metadata threshold",
}


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(file.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.addresses += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    directory = tmp_path_factory.mktemp("reports") / "l'été à $HOME"
    directory.mkdir()
    return Harness(directory)


@pytest.fixture(scope="module")
def result(user):
    ramp = "def op(x: Tensor): return torch.arange(6.0).view(2, 3) + 100.5"
    table = {
        "good": Operator(cases=[{"note": HOSTILE, "attrs": {"k": HOSTILE}}], category=HOSTILE),
        "one_off": Operator(ramp, ramp + " + 700 * (torch.arange(6).view(2, 3) == 5)"),
        "infinite": Operator(candidate="def op(x): return x.double().mul(1e300).float()"),
        "raises": Operator(candidate=f"def op(x): raise ValueError({HOSTILE!r} + '\\udc80')"),
    }
    return user.check(submit(user, table), "--base-model", HOSTILE)


def test_the_json_is_strict_and_keeps_upstreams_keys(user, result):
    report = json.loads((user.reports / "run.json").read_text(), parse_constant=pytest.fail)
    case = result.cases["good_1"]
    parts = [report, report["summary"], report["operators"][0], case, case["accuracy"]]
    for keys, part in zip(UPSTREAM_KEYS.values(), parts, strict=True):
        assert set(keys.split()) <= set(part)
    assert (report["total_cases"], report["passed_cases"], report["failed_cases"]) == (4, 1, 3)
    assert (report["overall_score"], case["elapsed_us"], case["note"]) == (None, None, HOSTILE)


def test_the_phases_add_up_to_the_wall_time(result):
    wall = result.report["wall_time"]
    assert sum(wall["phases"].values()) == pytest.approx(wall["total_s"])


def test_every_report_shows_the_worst_element(user, result):
    worst = result.cases["one_off_1"]["accuracy"]["output_results"][0]["worst_element"]
    assert worst == {"index": [1, 2], "actual": "805.5", "expected": "105.5"}
    markdown = (user.reports / "run.md").read_text().replace("\\", "")
    for text in [result.stdout, markdown, Page(user.reports / "run.html").text]:
        assert all(part in text for part in ["[1, 2]", "805.5", "105.5"])


def test_text_stays_text(user, result):
    page = Page(user.reports / "run.html")
    assert "img" not in page.tags and '</script><img src=x onerror="a()">' in page.text
    assert all(address.startswith(("#", "data:")) for address in page.addresses)
    markdown = (user.reports / "run.md").read_text()
    prose = "".join(markdown.split("\n````")[::2])
    assert "onerror" in prose
    assert "<img" not in prose.replace("\\<", "") and "[b](c)" not in prose
    assert "\x1b" not in markdown + page.text + result.stdout + result.stderr


def test_rendering_again_gives_the_same_or_takes_a_template(user, result):
    copy = user.path / "copie é.json"
    copy.write_bytes((user.reports / "run.json").read_bytes())
    assert user.run("report", copy).status == 0
    for suffix in [".html", ".md"]:
        assert copy.with_suffix(suffix).read_text() == (user.reports / f"run{suffix}").read_text()
    (user.path / "mine.html").write_text("<p>My own suite</p>")
    assert user.run("report", copy, "--template", "mine.html").status == 0
    assert "My own suite" in Page(copy.with_suffix(".html")).text
    assert user.run("report", copy, "--template", "absent.html").status == 2


@pytest.mark.parametrize("text", ["", "[]", '{"operators": 1}'])
def test_a_file_that_is_no_report_gets_one_message(harness, text):
    (harness.path / "bad.json").write_text(text)
    result = harness.run("report", "bad.json")
    assert (result.status, result.stderr.count("\n")) == (2, 1)
    assert "bad.json" in result.stderr
