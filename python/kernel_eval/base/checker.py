from typing import Any

from kernel_eval.base.result import AccuracyResult


class CorrectnessChecker:
    """Runs in the reference worker, on outputs whose count, shapes and dtypes are right."""

    def get_name(self) -> str:
        return type(self).__name__

    def get_description(self) -> str:
        return (type(self).__doc__ or "").strip().split("\n")[0]

    def check(self, *args: Any, **kwargs: Any) -> AccuracyResult:
        """Is passed the arguments that its signature names; see docs/custom-benches.md."""
        raise NotImplementedError("a checker needs check()")
