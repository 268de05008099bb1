from kernel_eval._parts import instantiate
from kernel_eval.base import OperatorMatcherBase, TaskLoader
from kernel_eval.benches.cann_matcher import OperatorMatcher
from kernel_eval.registry._table import MATCHERS


class OperatorMatcherRegistry:
    @staticmethod
    def register(name: str, matcher_cls: type[OperatorMatcherBase]) -> None:
        MATCHERS.add(name, matcher_cls)

    @staticmethod
    def get(
        name: str | None = None, operator_loader: TaskLoader | None = None
    ) -> OperatorMatcherBase:
        part = MATCHERS.get(name or "cann", OperatorMatcher)
        matcher: OperatorMatcherBase = instantiate(part, operator_loader)
        return matcher

    @staticmethod
    def get_cls(name: str | None = None) -> type[OperatorMatcherBase] | None:
        name = name or "cann"
        return MATCHERS.get(name, OperatorMatcher) if name in MATCHERS.names() else None

    @staticmethod
    def list_matchers() -> list[str]:
        return MATCHERS.names()

    @staticmethod
    def is_registered(name: str) -> bool:
        return name in MATCHERS.names()


def get_operator_matcher(
    eval_system: str = "cann", operator_loader: TaskLoader | None = None
) -> OperatorMatcherBase:
    return OperatorMatcherRegistry.get(eval_system, operator_loader)
