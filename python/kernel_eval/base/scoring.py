import math
from dataclasses import dataclass, field
from typing import Any

from kernel_eval.base.models import CaseSpec
from kernel_eval.base.result import PerfResult


@dataclass
class ScoreInfo:
    """One case of an operator. Times are None where nothing was measured."""

    case_id: str = ""
    passed: bool = False
    # What calculate_case_score() gave; None for a case that failed or was not timed.
    score: float | None = None
    elapsed_us: float | None = None
    baseline_us: float | None = None
    t_hw_us: float | None = None
    # "passed", "wrong" (values), "broken" (any other failure) or "lost" (to the task or harness).
    # Without it, "passed" or "wrong".
    outcome: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)


def facts_of(case: ScoreInfo) -> dict[str, Any]:
    """As the core's schemes take them."""
    times = {name: getattr(case, name) for name in ("elapsed_us", "baseline_us", "t_hw_us")}
    return {
        "case_id": str(case.case_id),
        "outcome": case.outcome or ("passed" if case.passed else "wrong"),
        **{name: time and float(time) for name, time in times.items()},
    }


class ScoringScheme:
    """Runs in the judge. Whatever a subclass leaves out is as in `simple_comparison`."""

    # The scheme of the C++ core that the methods below call.
    native_name = "simple_comparison"

    def get_scheme_name(self) -> str:
        return type(self).__name__

    def get_scheme_description(self) -> str:
        return (type(self).__doc__ or "").strip().split("\n")[0]

    def prepare_baseline(self, case_spec: CaseSpec) -> float | None:
        """In microseconds. With 0 or None, the bench's own is used, or one is measured."""
        baseline: float = case_spec.metadata.get("baseline_perf_us", 0.0)
        return baseline

    def calculate_case_score(self, perf_result: PerfResult, baseline_us: float) -> float | None:
        """For a case that passed and was timed."""
        from kernel_eval import _core

        case = ScoreInfo(
            passed=True,
            elapsed_us=perf_result.elapsed_us,
            baseline_us=baseline_us,
            t_hw_us=perf_result.metadata.get("t_hw_us"),
        )
        return _core.score_case(self.native_name, facts_of(case))

    def aggregate_operator_scores(
        self,
        case_scores: list[ScoreInfo],
        compile_passed: bool = True,
        total_cases: int | None = None,
    ) -> float | dict[str, float]:
        """The score, or several metrics, of which the one named "score", else the first, is it."""
        from kernel_eval import _core

        missing = [ScoreInfo(outcome="lost")] * ((total_cases or 0) - len(case_scores))
        facts = [self._scored_facts(case) for case in case_scores + missing]
        result = _core.score_operator(self.native_name, facts, compile_passed)
        score: float = result["score"]
        return {"score": score, **result["metrics"]} if result["metrics"] else score

    def _scored_facts(self, case: ScoreInfo) -> dict[str, Any]:
        """So that the core adds up this scheme's case scores, and not its own."""
        score = case.score
        if score is None and case.passed and case.elapsed_us:
            timed = PerfResult(case.case_id, case.elapsed_us, {"t_hw_us": case.t_hw_us or 0.0})
            timed.metadata["baseline_perf_us"] = baseline_us = case.baseline_us or 0.0
            score = self.calculate_case_score(timed, baseline_us)
        if score is None or not math.isfinite(score):
            return facts_of(case) | {"elapsed_us": None}
        return facts_of(case) | {"score": float(score)}
