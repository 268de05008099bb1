"""An NVIDIA card, through PyTorch's own profiler."""

import os

import torch
from torch.profiler import ProfilerAction, ProfilerActivity

from kernel_eval.worker.accelerator import Accelerator, Profiler


class Cuda(Accelerator):
    def facts(self) -> dict[str, str]:
        return super().facts() | {"cuda_runtime": str(torch.version.cuda)}

    def make_profiler(self, directory: str, level: str) -> Profiler:
        os.mkdir(directory)
        file = os.path.join(directory, "trace.json")
        return torch.profiler.profile(
            activities=[ProfilerActivity.CPU, ProfilerActivity.CUDA],
            # Steps are marked in the trace only if there is a schedule.
            schedule=lambda step: ProfilerAction.RECORD,
            on_trace_ready=lambda profiler: profiler.export_chrome_trace(file),
        )
