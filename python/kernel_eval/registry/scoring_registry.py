from kernel_eval._parts import instantiate
from kernel_eval.base import ScoringScheme
from kernel_eval.benches.cann_scoring import (
    CannScoringScheme,
    RecordingOnlyScheme,
    SimpleComparisonScheme,
)
from kernel_eval.registry._table import SCHEMES


class ScoringSchemeRegistry:
    @staticmethod
    def register(name: str, scheme: ScoringScheme | type[ScoringScheme]) -> None:
        SCHEMES.add(name, instantiate(scheme))

    @staticmethod
    def get(name: str = "cann") -> ScoringScheme:
        scheme: ScoringScheme = instantiate(
            SCHEMES.get(name, CannScoringScheme, SimpleComparisonScheme, RecordingOnlyScheme)
        )
        return scheme

    @staticmethod
    def list_schemes() -> list[str]:
        return SCHEMES.names()

    @staticmethod
    def is_registered(name: str) -> bool:
        return name in SCHEMES.names()
