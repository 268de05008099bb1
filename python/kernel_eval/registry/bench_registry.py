import os
from dataclasses import dataclass, field, fields, replace
from typing import Any

from kernel_eval import _core
from kernel_eval._fields import plain
from kernel_eval.registry._table import BENCHES, registrant


@dataclass
class BenchConfig:
    """A bench is a choice of parts, by their names in the registries."""

    task_loader: str = "cann"
    case_loader: str = "cann"
    golden_loader: str = "cann"
    operator_matcher: str = "cann"
    scoring_scheme: str = "cann"
    checker: str = "relative_error"
    # Or "native_cpu" or "native_npu".
    golden_precision: str = "fp64_cpu"
    # By dtype, or "atol" and "rtol". A task's own take precedence.
    precision_thresholds: dict[str, float] = field(default_factory=dict)
    # Used without --task-dir. It may be relative to the plugin's file.
    default_tasks_root: str | os.PathLike[str] = "tasks"
    description: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    # "off" for a bench whose kernels may call PyTorch's operators.
    torch_op_guard_mode: str = "block"
    # Whether a measured baseline counts as at most 10 times the hardware bound.
    caps_baseline: bool = True
    # Where a task's directory may hold its submission, for a matcher without --source-dir.
    submission_paths: list[str] = field(default_factory=lambda: ["submission"])


def rooted_beside(plugin_file: str | None, config: BenchConfig) -> BenchConfig:
    if plugin_file is None:
        return config
    home = os.path.dirname(os.path.abspath(plugin_file))
    beside = os.path.join(home, config.default_tasks_root or "tasks")
    return replace(config, default_tasks_root=beside) if os.path.isdir(beside) else config


class BenchRegistry:
    @staticmethod
    def register(name: str, config: BenchConfig) -> None:
        if not isinstance(config, BenchConfig):
            raise TypeError(f"a bench is registered with a BenchConfig, not {config!r}")
        for setting in {it.name for it in fields(BenchConfig)} - {"metadata"}:
            try:
                plain(value := getattr(config, setting), strict=True)
            except TypeError:
                raise TypeError(
                    f"BenchConfig's {setting} takes names and plain values, not {value!r}"
                ) from None
        BENCHES.add(name, rooted_beside(registrant().get("__file__"), config))

    @staticmethod
    def get(name: str = "cann") -> BenchConfig:
        config: BenchConfig | None = BENCHES.find(name)
        return config or BenchConfig(**_core.bench(name))

    @staticmethod
    def list_benches() -> list[str]:
        return BENCHES.names()

    @staticmethod
    def is_registered(name: str) -> bool:
        return name in BENCHES.names()
