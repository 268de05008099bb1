import functools

import torch
import triton

# The elements that a core holds at a time. All its tensors must fit the 192 KiB unified buffer.
TILE = 4096


@functools.cache
def vector_cores(device: int) -> int:
    return triton.runtime.driver.active.utils.get_device_properties(device)["num_vectorcore"]


def grid_for(x: torch.Tensor) -> tuple[int]:
    """One program a core, each looping over tiles: an NPU runs further programs in turn, slowly."""
    return (max(1, min(vector_cores(x.device.index), triton.cdiv(x.numel(), TILE))),)
