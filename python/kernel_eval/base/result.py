"""What checkers give, and what schemes are given."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class OutputResult:
    index: int = 0
    name: str = ""
    dtype: str = ""
    passed: bool = False
    error_msg: str = ""
    mismatch_count: int = 0
    total_count: int = 0
    metadata: dict[str, Any] = field(default_factory=dict)


@dataclass
class AccuracyResult:
    passed: bool
    threshold: float | None = None
    # The author of the submission is shown it, so it must hold no expected value.
    error_msg: str | None = None
    output_results: list[OutputResult] = field(default_factory=list)
    # Goes into the JSON report, under accuracy.metadata.
    metadata: dict[str, Any] = field(default_factory=dict)


@dataclass
class PerfResult:
    case_id: str = ""
    elapsed_us: float = 0.0
    # Has "baseline_perf_us" and "t_hw_us".
    metadata: dict[str, Any] = field(default_factory=dict)
