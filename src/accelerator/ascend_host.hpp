#pragma once

// What can be learnt of a machine's Ascend cards and software without starting PyTorch.

#include "accelerator/accelerator.hpp"

namespace kb {

/// Whether the machine has Ascend's driver tools at all. Quick, since every CPU run asks.
bool has_ascend_driver();

// As the methods of Accelerator.
std::vector<CardStatus> ascend_cards();
Chip identify_ascend(const std::string& soc_name);
Json ascend_versions();
std::vector<fs::path> ascend_toolkit_paths();

}  // namespace kb
