from typing import Any

from kernel_eval.base import GoldenLoaderBase
from kernel_eval.benches.cann_loader import GoldenLoader
from kernel_eval.registry._table import GOLDEN_LOADERS


class GoldenLoaderRegistry:
    @staticmethod
    def register(name: str, loader_cls: type[GoldenLoaderBase]) -> None:
        GOLDEN_LOADERS.add(name, loader_cls)

    @staticmethod
    def get(name: str = "cann", *args: Any, **kwargs: Any) -> GoldenLoaderBase:
        """The other arguments, as a rule `bench_root`, are the constructor's."""
        loader: GoldenLoaderBase = GOLDEN_LOADERS.get(name, GoldenLoader)(*args, **kwargs)
        return loader

    @staticmethod
    def list_loaders() -> list[str]:
        return GOLDEN_LOADERS.names()

    @staticmethod
    def is_registered(name: str) -> bool:
        return name in GOLDEN_LOADERS.names()
