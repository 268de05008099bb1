#pragma once

// What can be learnt of a machine's Ascend cards and software without starting PyTorch.

#include "accelerator/accelerator.hpp"
#include "accelerator/npu_smi.hpp"

namespace kb {

/// Whether the machine has Ascend's driver tools at all. Quick, since every CPU run asks.
bool has_ascend_driver();

/// The chips that a worker sees, by its numbers. Throws InputError, "no NPU: " and the cause.
std::vector<SmiChip> visible_ascend_chips();

/// Where CANN's set_env.sh says that the toolkit is. Empty if it has not been sourced.
fs::path cann_home();

// As the methods of Accelerator.
std::vector<CardStatus> ascend_cards();
/// The hardware is the chip's own short name, so that a 910_9362 is never taken for a 910B2. An
/// AnchorTable goes on from that name to upstream's alias.
Chip identify_ascend(const std::string& soc_name);
Json ascend_versions();
std::vector<fs::path> ascend_toolkit_paths();

}  // namespace kb
