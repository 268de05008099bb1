"""The built-in checkers. docs/accuracy.md has their rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kernel_eval import _core
from kernel_eval._fields import plain
from kernel_eval.base import AccuracyResult, CorrectnessChecker, OutputResult

if TYPE_CHECKING:
    from torch import Tensor


@dataclass
class RelativeErrorOutputResult(OutputResult):
    threshold: float = 0.0
    # The mean and the largest relative error.
    mere: float = 0.0
    mare: float = 0.0
    max_diff: float = 0.0
    mean_diff: float = 0.0


def _as_list(outputs: Any) -> list[Any]:
    return list(outputs) if isinstance(outputs, list | tuple) else [outputs]


class RelativeErrorChecker(CorrectnessChecker):
    native_name = "relative_error"

    def get_name(self) -> str:
        return self.native_name

    def get_description(self) -> str:
        return super().get_description() or _core.describe_checker(self.native_name)

    def check(
        self,
        ai_outputs: Any,
        golden_outputs: Any,
        dtype: str | None = None,
        threshold: float | None = None,
        native_outputs: Any = None,
        ignore_indices: Sequence[int] | None = None,
        custom_thresholds: dict[str, float] | None = None,
        **tolerances: Any,
    ) -> AccuracyResult:
        """`threshold` is for the outputs of `dtype`, or without that for all."""
        actual, truth = _as_list(ai_outputs), _as_list(golden_outputs)
        if len(actual) != len(truth):
            return AccuracyResult(False, error_msg=f"{len(actual)} outputs, not {len(truth)}")
        natives = [None] * len(truth) if native_outputs is None else _as_list(native_outputs)
        compared = [i for i in range(len(truth)) if i not in (ignore_indices or ())]
        dtypes = [plain(actual[i].dtype) for i in compared]
        thresholds = {name: tolerances[name] for name in ("atol", "rtol") if name in tolerances}
        if threshold is not None:
            thresholds |= dict.fromkeys([plain(dtype)] if dtype else dtypes, threshold)
        fields = {"precision_thresholds": plain((custom_thresholds or {}) | thresholds)}
        results = [
            self._check_one(i, actual[i], truth[i], natives[i], fields | {"dtype": dtypes[0]})
            for i in compared
        ]
        return AccuracyResult(
            passed=all(result.passed for result in results),
            threshold=results[0].threshold if results else threshold,
            error_msg=next((result.error_msg for result in results if not result.passed), None),
            output_results=[*results],
        )

    def _check_one(
        self,
        index: int,
        actual: "Tensor",
        truth: "Tensor",
        native: "Tensor | None",
        fields: dict[str, Any],
    ) -> RelativeErrorOutputResult:
        result = {"index": index, "dtype": plain(actual.dtype)}
        if actual.shape != truth.shape:
            cause = f"the shape is {list(actual.shape)}, not {list(truth.shape)}"
            return RelativeErrorOutputResult(**result, error_msg=cause)
        if native is not None and native.shape != truth.shape:
            raise ValueError("the native output and the golden output differ in shape")
        if actual.is_floating_point() or actual.is_complex() or truth.is_floating_point():
            truth = truth.to(actual.dtype)
        tensors = [
            tensor.detach().cpu().resolve_conj().resolve_neg().contiguous()
            for tensor in (actual, truth, native)
            if tensor is not None
        ]
        described = [(plain(it.dtype), tuple(it.shape), it.data_ptr()) for it in tensors]
        return RelativeErrorOutputResult(
            **result, **_core.check(self.native_name, described, fields)
        )


class AllcloseChecker(RelativeErrorChecker):
    native_name = "allclose"
