"""The built-in schemes. docs/scoring.md has their formulas."""

from kernel_eval import _core
from kernel_eval.base import ScoreInfo, ScoringScheme


class _NativeScheme(ScoringScheme):
    def get_scheme_name(self) -> str:
        return self.native_name

    def get_scheme_description(self) -> str:
        if type(self).__doc__:
            return super().get_scheme_description()
        return _core.describe_scheme(self.native_name)


class CannScoringScheme(_NativeScheme):
    native_name = "cann"


class SimpleComparisonScheme(_NativeScheme):
    native_name = "simple_comparison"


class RecordingOnlyScheme(_NativeScheme):
    native_name = "recording_only"


class ScoringCalculator(CannScoringScheme):
    def calculate_operator_score(
        self, case_scores: list[ScoreInfo], compile_passed: bool = True
    ) -> float | dict[str, float]:
        return self.aggregate_operator_scores(case_scores, compile_passed)
