#pragma once

// What `npu-smi info` prints: a banner, two lines for each chip, and a table of processes.
//
//   | 0     910B2C   | OK            | 88.6   51   0    / 0         |   card, name | health
//   | 0     [2]      | 0000:5A:00.0  | 0      0 / 0   20701/ 65536  |   chip, physical id | bus

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace kb {

struct SmiChip {
  /// What npu-smi's -i and -c take. An A3 card has two chips, and each is a device of its own.
  int card = 0;
  int chip = 0;
  /// Not the SoC name: every A3 is "Ascend910".
  std::string name;
  std::string health;
  /// Their ids.
  std::vector<std::string> processes;
};

struct SmiTable {
  std::string driver_version;
  /// In the order in which the runtime numbers them. A container that was given cards 4 and 5
  /// lists them as such, yet they are its devices 0 and 1.
  std::vector<SmiChip> chips;
};

SmiTable parse_npu_smi(std::string_view output);

/// Empty if it is not installed.
fs::path find_npu_smi();

/// Throws InputError, "no NPU: " and the cause, unless it lists a chip.
SmiTable ask_npu_smi();

}  // namespace kb
