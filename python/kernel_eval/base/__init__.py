"""The specs, the results and the base classes that the parts of a bench are made from."""

from kernel_eval.base.checker import CorrectnessChecker
from kernel_eval.base.enums import DifficultyLevel, GoldenPrecision
from kernel_eval.base.loaders import CaseLoader, GoldenLoaderBase, OperatorDirMixin, TaskLoader
from kernel_eval.base.matcher import OperatorMatcherBase
from kernel_eval.base.models import (
    AttrSpec,
    CaseSpec,
    InputSpec,
    OutputSpec,
    SolutionSpec,
    TaskSpec,
)
from kernel_eval.base.result import AccuracyResult, OutputResult, PerfResult
from kernel_eval.base.scoring import ScoreInfo, ScoringScheme

__all__ = [
    "AccuracyResult",
    "AttrSpec",
    "CaseLoader",
    "CaseSpec",
    "CorrectnessChecker",
    "DifficultyLevel",
    "GoldenLoaderBase",
    "GoldenPrecision",
    "InputSpec",
    "OperatorDirMixin",
    "OperatorMatcherBase",
    "OutputResult",
    "OutputSpec",
    "PerfResult",
    "ScoreInfo",
    "ScoringScheme",
    "SolutionSpec",
    "TaskLoader",
    "TaskSpec",
]
