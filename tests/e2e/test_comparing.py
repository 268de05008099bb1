"""`leaderboard`, `compare` and `eval --junit`, on the reports of real evaluations."""

import json
import re
import shutil
from xml.etree import ElementTree

import pytest
from browser import open_browser
from serving import Server

LABEL = "<img src=x onerror=alert(1)> 模型/../" + "W" * 120
RIGHT = """
def double(x):
    return x + x
"""
FAULTY = r"""
def double(x):
    if x.numel() == 64:
        return x + x
    if x.numel() == 65:
        return x + 1000
    raise ValueError(f"]]></failure>&\x00\x1b[31m\uffff\ufffe 形状 {x.numel()}" + "!" * 100_000)

def negate(x):
    return -x
"""
SPACE = "families: [{input_shape: [[7717]], dtype: float32, value_range: [-1, 1]}]"


@pytest.fixture(scope="module")
def runs(shared_harness):
    """`right` is asked for one operator; `faulty` offers both, and has hidden cases."""
    harness = shared_harness
    shapes = [{"input_shape": [[size]]} for size in (64, 65, 66)]
    double = harness.task("level1/double", RIGHT, shapes, category="Elementwise", difficulty="L1")
    (double / "space.yaml").write_text(SPACE)
    golden = "def negate(x):\n    assert x.shape != (3,), 'a golden secret'\n    return -x"
    harness.task("level2/negate", golden, [{}, {"input_shape": [[3]]}], difficulty="L2")
    for name, code, flags, status in [
        ("right", RIGHT, ["--operator", "double", "--base-model", "careful"], 0),
        ("faulty", FAULTY, ["--hidden", 1, "--base-model", LABEL, "--junit", "ci/junit.xml"], 3),
    ]:
        result = harness.evaluate(
            harness.submission(code, name), "--torch-op-guard-mode", "off", *flags
        )
        assert result.status == status, result.stdout + result.stderr
        (harness.path / f"{name}.json").write_text(json.dumps(result.report))
    return harness


@pytest.fixture(scope="module")
def site(runs):
    result = runs.run("leaderboard", "right.json", "faulty.json", "right.json", "-o", "a site")
    assert result.status == 0, result.stderr
    assert result.stdout.startswith("2 runs on ")
    return runs.path / "a site"


def test_junit_is_well_formed_and_tells_failures_from_faults(runs):
    root = ElementTree.parse(runs.path / "ci/junit.xml").getroot()
    cases = {case.get("name"): case for case in root.iter("testcase")}
    assert {name: [child.tag for child in case] for name, case in cases.items()} == {
        "level1/double_1": [],
        "level1/double_2": ["failure"],
        "level1/double_3": ["failure"],
        "level1/double_hidden1": ["failure"],
        "level2/negate_1": [],
        "level2/negate_2": ["error"],
        "level2/negate_hidden1": [],
    }
    for element in [root, *root]:
        for count, tag in [("tests", "testcase"), ("failures", "failure"), ("errors", "error")]:
            assert int(element.get(count)) == len(list(element.iter(tag)))
    assert float(cases["level1/double_1"].get("time")) > 0
    failure = cases["level1/double_3"][0]
    assert "]]></failure>&" in failure.get("message")
    assert "形状 66" in failure.text
    assert len(failure.text) <= 4000


def test_nothing_published_holds_a_secret(runs, site):
    text = (runs.path / "faulty.json").read_text()
    wrong = json.loads(text)["operators"][0]["cases"][1]["accuracy"]["output_results"][0]
    secrets = ["[7717]", "形状 7717", "a golden secret", str(runs.path)]
    secrets.append(wrong["worst_element"]["expected"])
    whole = json.dumps(json.loads(text), ensure_ascii=False)
    for secret in secrets:
        assert secret in whole
        for file in [runs.path / "ci/junit.xml", *site.iterdir()]:
            assert secret not in file.read_text(), file


def test_runs_of_different_operators_share_a_board(site):
    assert (site / "boards.html").read_text().count("<article") == 1
    page = (site / "index.html").read_text()
    assert "Score of 200" in page
    assert "2 models" in page


def test_compare_gates_on_regressions(runs):
    worse = runs.run("compare", "right.json", "faulty.json", "--json", "--verdicts-only")
    assert worse.status == 1
    assert [(it["id"], it["new"]) for it in json.loads(worse.stdout)["regressions"]] == [
        ("level1/double_2", "wrong values"),
        ("level1/double_3", "error"),
    ]
    same = runs.run("compare", "faulty.json", "faulty.json", "--tolerance", "5%")
    assert same.status == 0
    assert same.stdout.endswith("0 regressions, 0 gains, 3 undecided\n")
    refused = runs.run("compare", "right.json", "absent.json")
    assert refused.status == 2
    assert "absent.json" in refused.stderr


def test_writing_again_replaces_our_pages_and_no_other_file(runs):
    directory = runs.path / "again"
    assert runs.run("leaderboard", "right.json", "faulty.json", "-o", directory).status == 0
    (directory / "about.html").write_text("mine")
    assert runs.run("leaderboard", "right.json", "-o", directory, "--no-cases").status == 0
    assert len(list(directory.glob("run-*"))) == 1
    assert not list(directory.glob("report-*"))
    assert (directory / "about.html").read_text() == "mine"

    (directory / ".kernel-bench-pages").unlink()
    refused = runs.run("leaderboard", "right.json", "-o", directory)
    assert refused.status == 2
    assert "in the way" in refused.stderr


def test_a_bad_report_is_named_before_anything_is_written(runs):
    (runs.path / "bad.json").write_text('{"name": "a package"}')
    result = runs.run("leaderboard", "right.json", "bad.json", "-o", "never")
    assert result.status == 2
    assert "bad.json: it is not a report" in result.stderr
    assert not (runs.path / "never").exists()


def test_upstreams_operators_get_their_categories_from_the_suite(runs):
    case = {"case_id": "level1/exp_1", "status": "success", "elapsed_us": 5}
    operator = {"rel_path": "level1/exp", "operator": "Exp", "score": 50, "cases": [case]}
    report = {"total_operators": 1, "total_cases": 1, "overall_score": 50, "operators": [operator]}
    (runs.path / "upstream.json").write_text(json.dumps(report), encoding="utf-8-sig")
    assert runs.run("leaderboard", "upstream.json", "-o", "upstream").status == 0
    [page] = (runs.path / "upstream").glob("*-category-elementwise-*")
    assert "<b>50.0</b>" in page.read_text()


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with open_browser(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


def test_the_pages_fit_any_width_and_load_nothing(site, browser):
    browser.events.clear()
    for pattern in ["index.html", "boards.html", "*-runs.html", "model-img-*", "run-*"]:
        for page in site.glob(pattern):
            browser.open(page.as_uri())
            for width in [1280, 360]:
                browser.resize(width)
                assert browser.value("document.documentElement.scrollWidth") <= width, page.name
            assert browser.value("document.querySelectorAll('img, script').length") == 0
    browser.open((site / "index.html").as_uri())
    assert browser.value("document.querySelector('.ranking').offsetWidth") < 360
    browser.click(".ranking tr:has(.warn) .figure")
    assert browser.text("h1") == LABEL
    browser.click(".action a")
    assert "wrong values" in browser.text("#failures")
    assert browser.happened("Log.entryAdded") == []
    for sent in browser.happened("Network.requestWillBeSent"):
        assert re.match("(file|data):", sent["request"]["url"])


def test_an_upload_through_the_form_ends_on_the_leaderboard(runs, browser):
    archive = shutil.make_archive(runs.path / "my kernels", "zip", runs.path / "right")

    def upload(token):
        browser.open(f"{server.url}/")
        browser.click(".top a[href='upload.html']")
        browser.choose_file("[name=archive]", archive)
        for name, value in {"token": token, "model": LABEL, "agent": "an agent"}.items():
            browser.value(f"document.forms[0].{name}.value = {json.dumps(value)}")
        browser.click("button")

    with Server(runs, "--no-perf", "--torch-op-guard-mode", "off") as server:
        upload("a wrong token")
        assert browser.text("h1") == "Not accepted"
        upload(server.token)
        # The page of a job under way reloads itself.
        browser.wait_for("main > :not(.waiting)")
        assert browser.text("h1") == LABEL, browser.text("main")
        browser.click(".brand")
        assert "an agent" in browser.text(".ranking")
        assert browser.text(".ranking .figure") == "3"
