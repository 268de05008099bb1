from kernel_eval._parts import instantiate
from kernel_eval.base import CorrectnessChecker
from kernel_eval.benches.relative_error_checker import AllcloseChecker, RelativeErrorChecker
from kernel_eval.registry._table import CHECKERS


class CheckerRegistry:
    @staticmethod
    def register(name: str, checker: CorrectnessChecker | type[CorrectnessChecker]) -> None:
        CHECKERS.add(name, instantiate(checker))

    @staticmethod
    def get(name: str = "relative_error") -> CorrectnessChecker:
        checker: CorrectnessChecker = instantiate(
            CHECKERS.get(name, RelativeErrorChecker, AllcloseChecker)
        )
        return checker

    @staticmethod
    def list_checkers() -> list[str]:
        return CHECKERS.names()

    @staticmethod
    def is_registered(name: str) -> bool:
        return name in CHECKERS.names()
