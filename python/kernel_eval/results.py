"""What kernel_eval.evaluate() returns. docs/reports.md says what each figure means."""

import os
from dataclasses import dataclass, field
from typing import Any, Literal

from kernel_eval import _core
from kernel_eval._installation import fresh_places

Report = dict[str, Any]


@dataclass(frozen=True)
class CaseResult:
    """A figure that was not measured is None."""

    case_id: str
    operator: str
    status: Literal["success", "failed", "cascade", "skipped"]
    # Whose fault a failure, or the loss of a time, was.
    fault: Literal["candidate", "task", "harness"] | None
    failure_type: str | None
    error_msg: str | None
    elapsed_us: float | None
    baseline_us: float | None
    t_hw_us: float | None
    speedup: float | None
    perf_score: float | None
    warnings: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return self.status == "success"


@dataclass(frozen=True)
class OperatorResult:
    task_id: str
    name: str
    level: int
    # None in a run without timing.
    score: float | None
    metrics: dict[str, float | None]
    compilation_error: str | None
    cases: tuple[CaseResult, ...]

    @property
    def passed(self) -> bool:
        return bool(self.cases) and all(case.passed for case in self.cases)


@dataclass(frozen=True)
class Evaluation:
    """It may tell of expected values and hidden cases, so a model is shown only public()."""

    # None in a run without timing.
    score: float | None
    hidden_score: float | None
    geomean_speedup: float | None
    # The scheme's, as means over the operators.
    metrics: dict[str, float | None]
    # The same over the whole suite, where a task without an answer counts 0.
    suite_metrics: dict[str, float | None]
    # That of the command: 0 all passed, 1 the submission failed, 3 a task or the harness did.
    exit_status: int
    operators: tuple[OperatorResult, ...]
    hidden_operators: tuple[OperatorResult, ...]
    # The JSON report.
    report: Report = field(repr=False)

    @property
    def passed(self) -> bool:
        return self.exit_status == 0

    @property
    def incomplete(self) -> bool:
        """Whether a task or the harness lost something, so that the score is no fair reward."""
        return self.exit_status == 3

    @property
    def cases(self) -> tuple[CaseResult, ...]:
        return tuple(case for operator in self.operators for case in operator.cases)

    def summary(self) -> str:
        """What the command prints at its end."""
        return _core.render_summary(self.report)

    def public(self) -> "Evaluation":
        """The same scores and verdicts, with only what the submission's author may learn."""
        return evaluation_of(_core.public_view(self.report), self.exit_status)

    def junit(self) -> str:
        """What `--junit` writes."""
        return _core.render_junit(self.report)

    def save(self, stem: str | os.PathLike[str]) -> None:
        """Writes `stem` with the extensions .json, .md and .html."""
        path = os.fspath(stem).removesuffix(".json")
        if not (name := os.path.basename(path)):
            raise _core.InputError(f"{stem}: save() takes a file's name, as in reports/run")
        _core.write_reports(self.report | {"eval_code": name}, path, fresh_places())


def _case_of(case: Report) -> CaseResult:
    return CaseResult(
        case_id=case["case_id"],
        operator=case["operator"],
        status=case["status"],
        fault=case["fault"],
        failure_type=case["failure_type"],
        error_msg=case["error_msg"],
        # The public view of a hidden case has none of these.
        elapsed_us=case.get("elapsed_us"),
        baseline_us=case.get("baseline_perf_us"),
        t_hw_us=case.get("t_hw_us"),
        speedup=case.get("speedup") or None,
        perf_score=case.get("perf_score"),
        warnings=tuple(case.get("warnings", ())),
    )


def _operators_of(part: Report) -> tuple[OperatorResult, ...]:
    return tuple(
        OperatorResult(
            task_id=operator["rel_path"],
            name=operator["operator"],
            level=operator["level"],
            score=None if part["overall_score"] is None else operator["score"],
            metrics=operator["metrics"],
            compilation_error=operator["compilation_error"],
            cases=tuple(map(_case_of, operator["cases"])),
        )
        for operator in part["operators"]
    )


def evaluation_of(report: Report, exit_status: int) -> Evaluation:
    hidden = report["hidden"] or {"overall_score": None, "operators": []}
    return Evaluation(
        score=report["overall_score"],
        hidden_score=hidden["overall_score"],
        geomean_speedup=report["summary"]["geomean_speedup"],
        metrics=report["summary"]["metrics"],
        suite_metrics=report["summary"]["suite_metrics"],
        exit_status=exit_status,
        operators=_operators_of(report),
        hidden_operators=_operators_of(hidden),
        report=report,
    )
