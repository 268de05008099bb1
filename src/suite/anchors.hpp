#pragma once

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>

#include "suite/spec.hpp"

namespace kb {

/// "Ascend910B3" is "910b3". Other makers' names stay as they are, short of naming a directory.
std::string short_device_name(std::string_view device_name);

/// The keys that a task may be filed under, each ending where the case number begins.
std::array<std::string, 2> anchor_prefixes(const TaskSpec& task);

/// The first file that an AnchorTable with these arguments tries, or would once it exists.
fs::path anchor_file(const fs::path& bench_root, const fs::path& project_root,
                     std::string_view hardware);

/// The stem of a device's metadata file, as in "910b2" for "Ascend910_9362".
std::string hardware_id(std::string_view device_name);

/// The anchors that a suite ships for one hardware. Never those of another.
class AnchorTable {
 public:
  /// Reads `<hardware>.json` in the first `metadata` directory from `bench_root` up to
  /// `project_root` (`bench_root` alone, if it lies outside). A missing file is an empty table; a
  /// broken one throws InputError. `hardware` is a hardware_id() or, better, the device's name,
  /// whose own short name is then tried before its alias.
  AnchorTable(const fs::path& bench_root, const fs::path& project_root, std::string_view hardware);

  /// The file's, unless the case's loader or the scoring scheme gives others.
  Anchors find(const TaskSpec& task, const CaseSpec& spec) const;

  /// Empty if there is none.
  const fs::path& file() const { return file_; }

 private:
  Anchors filed(const TaskSpec& task, const CaseSpec& spec) const;

  fs::path file_;
  /// By keys such as "level1/exp/1".
  std::unordered_map<std::string, Anchors> table_;
};

}  // namespace kb
