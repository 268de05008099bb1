"""An Ascend card, through torch_npu. docs/ascend.md gives the reasons for these settings."""

import contextlib
import importlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from kernel_eval.worker.accelerator import Accelerator, Profiler

_BUILT_IN_KERNELS = "built-in/op_impl/ai_core/tbe/kernel"
_MARKER_BYTES = 32
_FLUSH_BYTES = 192 << 20
# More than any profile has, so that all steps are recorded.
_STEPS = 1 << 30
_STANDARD_OUTPUT = 1


def _has_vendor_operators() -> bool:
    """Trying one is no test: an error in torch_npu's launching thread is final for the process."""
    operators = os.environ.get("ASCEND_OPP_PATH")
    return operators is not None and any(Path(operators, _BUILT_IN_KERNELS).rglob("*.o"))


def _printed_by(action: Callable[[], Any]) -> list[str]:
    """Includes what forked processes print."""
    with tempfile.TemporaryFile("w+", errors="replace") as file, contextlib.ExitStack() as undo:
        saved = os.dup(_STANDARD_OUTPUT)
        undo.callback(os.close, saved)
        undo.callback(os.dup2, saved, _STANDARD_OUTPUT)
        os.dup2(file.fileno(), _STANDARD_OUTPUT)
        action()
        file.seek(0)
        return file.read().splitlines()


class _CheckedProfiler:
    """torch_npu's profiler prints its errors and carries on. This one raises them."""

    def __init__(self, profiler: Profiler, directory: Path) -> None:
        self._profiler = profiler
        self._directory = directory

    def start(self) -> None:
        self._expect(self._profiler.start, "*_ascend_pt")

    def step(self) -> None:
        self._profiler.step()

    def stop(self) -> None:
        self._expect(self._profiler.stop, "*_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json")

    def _expect(self, action: Callable[[], Any], pattern: str) -> None:
        printed = _printed_by(action)
        if not any(self._directory.glob(pattern)):
            errors = [line.partition("profiler.py: ")[2] for line in printed if "[ERROR]" in line]
            raise RuntimeError(" ".join([f"torch_npu's profiler wrote no {pattern}.", *errors]))


class Ascend(Accelerator):
    def __init__(self, device: str) -> None:
        os.environ.setdefault("ASCEND_LAUNCH_MODE", "ACL")
        self._torch_npu: Any = importlib.import_module("torch_npu")
        super().__init__(device)
        # Results then stay in the layout that their shape says, as by default on A2 and later.
        self.module.config.allow_internal_format = False
        self._has_operators = _has_vendor_operators()
        self._copy = self._torch_npu.copy_memory_

    def facts(self) -> dict[str, str]:
        return super().facts() | {
            "pytorch_npu": self._torch_npu.__version__,
            "vendor_operators": "installed" if self._has_operators else "missing",
        }

    def make_profiler(self, directory: str, level: str) -> Profiler:
        if not shutil.which("msprof"):
            raise RuntimeError("msprof is not on PATH: source CANN's set_env.sh")
        api = self._torch_npu.profiler
        profiler = api.profile(
            # Steps are recorded only with the CPU's activity and a schedule.
            activities=[api.ProfilerActivity.CPU, api.ProfilerActivity.NPU],
            schedule=api.schedule(wait=0, warmup=0, active=_STEPS, repeat=1),
            on_trace_ready=api.tensorboard_trace_handler(dir_name=directory),
            experimental_config=api._ExperimentalConfig(
                profiler_level=getattr(api.ProfilerLevel, level),
                aic_metrics=api.AiCMetrics.AiCoreNone,
                export_type=api.ExportType.Text,
                # Keeps msprof's own op_summary.
                data_simplification=False,
            ),
        )
        return _CheckedProfiler(profiler, Path(directory))

    # Without the vendor's operators, copies are all that PyTorch can launch. Tensor.copy_() would
    # go through an operator; copy_memory_() does not.

    def allocate_instruments(self) -> None:
        if self._has_operators:
            return super().allocate_instruments()
        self._marker_blocks = self._two_blocks(_MARKER_BYTES)
        self._flush_blocks = self._two_blocks(_FLUSH_BYTES)

    def mark(self) -> None:
        if self._has_operators:
            return super().mark()
        self._copy(*self._marker_blocks)

    def flush(self) -> None:
        if self._has_operators:
            return super().flush()
        self._copy(*self._flush_blocks)

    def boost(self) -> None:
        # A copy gives the cores nothing to do, and so does not raise their clock.
        if self._has_operators:
            super().boost()

    def _two_blocks(self, size: int) -> list[torch.Tensor]:
        return [torch.empty(size, dtype=torch.uint8, device=self.device) for _ in range(2)]
