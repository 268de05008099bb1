import torch


def unsorted_segment_sum(
    data: torch.Tensor, segment_ids: torch.Tensor, num_segments: int
) -> torch.Tensor:
    wide = data.float() if data.dtype in (torch.float16, torch.bfloat16) else data
    sums = wide.new_zeros(num_segments, *data.shape[1:])
    return sums.index_add_(0, segment_ids.long(), wide).to(data.dtype)
