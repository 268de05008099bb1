"""Where a plugin registers its parts. A name may be registered again, a built-in one too."""

from kernel_eval.registry.bench_registry import BenchConfig, BenchRegistry
from kernel_eval.registry.checker_registry import CheckerRegistry
from kernel_eval.registry.golden_registry import GoldenLoaderRegistry
from kernel_eval.registry.loader_registry import LoaderRegistry
from kernel_eval.registry.matcher_registry import OperatorMatcherRegistry, get_operator_matcher
from kernel_eval.registry.scoring_registry import ScoringSchemeRegistry

__all__ = [
    "BenchConfig",
    "BenchRegistry",
    "CheckerRegistry",
    "GoldenLoaderRegistry",
    "LoaderRegistry",
    "OperatorMatcherRegistry",
    "ScoringSchemeRegistry",
    "get_operator_matcher",
]
