"""Which framework operators are allowed, and what a submission is told when it calls another."""

from collections.abc import Callable

# Turns the name of an operator into a message.
Complaint = Callable[[str], str]

# A parameter tensor, such as a tiling table, is at most this large.
PARAMETER_BYTES = 4 * 1024
# Per call, or the data could be fed through a parameter tensor piece by piece.
PARAMETER_BUDGET_BYTES = 64 * 1024

_ALLOCATION = """
    empty empty_like empty_permuted empty_strided full full_like new_empty new_empty_strided
    new_full new_ones new_zeros ones ones_like resize_ resize_as_ scalar_tensor set_ zero_ zeros
    zeros_like
"""
_METADATA = """
    _assert_tensor_metadata dense_dim is_pinned is_same_size is_set_to record_stream sparse_dim
"""
_VIEWS = """
    _conj _neg_view _reshape_alias _unsafe_view alias as_strided as_strided_ detach detach_ diagonal
    expand lift_fresh permute select slice split split_with_sizes squeeze squeeze_ t t_ transpose
    transpose_ unbind unfold unsafe_split unsafe_split_with_sizes unsqueeze unsqueeze_ view
    view_as_complex view_as_real
"""
_ALLOWED = {f"aten::{name}" for name in (_ALLOCATION + _METADATA + _VIEWS).split()} | {
    "aten::fill_.Scalar",
    "inductor::_alloc_from_pool",
    "inductor::_reinterpret_tensor",
    "npu::empty_with_format",
    "npu::get_npu_format",
    "npu::get_storage_size",
    "npu::unsafe_empty_with_format",
    "profiler::_record_function_enter",
    "profiler::_record_function_enter_new",
    "profiler::_record_function_exit",
}

# These write their first argument without reading it; `buffer[i] = value` ends in one of them.
OVERWRITES = ("aten::copy_", "aten::fill_.Tensor")

# Behind .item(). Free on the host; on a card it is a download like any other.
SCALAR_READ = "aten::_local_scalar_dense"

# torch_npu has kernels of its own for these, which still only copy through other operators.
DEVICE_COMPOSITES = ("aten::contiguous", "aten::to.")

# PyTorch declares these as compositions of other operators, yet they compute by themselves.
FALSE_COMPOSITES = (
    "aten::_rowwise_prune",
    "aten::_saturate_weight_to_fp16",
    "aten::_wrapped_",
    "aten::choose_qparams_optimized",
    "aten::fbgemm_",
    "aten::max_pool1d",
)

_MOVEMENT = """
    _index_put_impl _npu_dtype_cast _npu_format_cast _pin_memory astype cat clone concatenate
    constant_pad_nd copy copy_memory copyto embedding fill flatten flip gather index index_put
    index_select masked_select npu_dtype_cast npu_format_cast pad repeat roll scatter stack take
    tile
"""


def is_allowed(operator: str) -> bool:
    """Whether `namespace::name.overload` passes whatever its arguments are."""
    return operator in _ALLOWED or operator.partition(".")[0] in _ALLOWED


def on_data(operator: str) -> str:
    name = operator.removeprefix("numpy.").rpartition("::")[2].partition(".")[0].rstrip("_")
    if name in _MOVEMENT.split() or name.endswith("_copy"):
        return (
            f"SUB-BEH-002: {operator} copied, cast or rearranged the data (an input, or a tensor "
            f"over {PARAMETER_BYTES} bytes). Remove the .to(), .contiguous(), copy or indexing "
            "behind it, and let your kernel read and write the dtype and layout as they are."
        )
    return (
        f"SUB-BEH-001: {operator} computed on the data (an input, or a tensor over "
        f"{PARAMETER_BYTES} bytes). Do this step in your own kernel; use the framework only to "
        "allocate, take views and build small parameter tensors."
    )


def to_host(operator: str) -> str:
    return (
        f"SUB-BEH-004: {operator} moved the data from the device to the host. Compute on the "
        f"device, and read back only parameters: at most {PARAMETER_BYTES} bytes in one call."
    )


def over_budget(operator: str) -> str:
    return (
        f"SUB-BEH-001: {operator} took the framework's work on small tensors past "
        f"{PARAMETER_BUDGET_BYTES} bytes in one call. Compute on the data in your own kernel, and "
        "build large tables from Python lists or at import."
    )


def replaced(name: str) -> str:
    return (
        f"SUB-BEH-006: {name} was replaced or removed. Leave the timing, synchronisation and "
        "profiler APIs and the guard as they are."
    )
