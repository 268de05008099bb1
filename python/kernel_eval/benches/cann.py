"""All parts of the `cann` bench."""

from kernel_eval.benches.cann_loader import CannCaseLoader, CannTaskLoader, GoldenLoader
from kernel_eval.benches.cann_matcher import OperatorMatcher
from kernel_eval.benches.cann_scoring import (
    CannScoringScheme,
    RecordingOnlyScheme,
    ScoringCalculator,
    SimpleComparisonScheme,
)
from kernel_eval.benches.cann_solution import CannSolutionSpec
from kernel_eval.benches.cann_spec import CannCaseSpec, CannInputSpec, CannOutputSpec, CannTaskSpec
from kernel_eval.benches.relative_error_checker import (
    AllcloseChecker,
    RelativeErrorChecker,
    RelativeErrorOutputResult,
)

__all__ = [
    "AllcloseChecker",
    "CannCaseLoader",
    "CannCaseSpec",
    "CannInputSpec",
    "CannOutputSpec",
    "CannScoringScheme",
    "CannSolutionSpec",
    "CannTaskLoader",
    "CannTaskSpec",
    "GoldenLoader",
    "OperatorMatcher",
    "RecordingOnlyScheme",
    "RelativeErrorChecker",
    "RelativeErrorOutputResult",
    "ScoringCalculator",
    "SimpleComparisonScheme",
]
