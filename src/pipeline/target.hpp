#pragma once

#include <string>
#include <vector>

namespace kb {

/// What kernels are written in. Its build files, its example and the words that describe it are
/// templates, under its name.
struct KernelTarget {
  /// As in a pipeline file.
  std::string name;
  std::string language;
  std::string device;
  /// Whether a submission needs sources under csrc/.
  bool is_compiled = false;
};

/// Ignores case and punctuation. Throws InputError.
const KernelTarget& find_target(std::string_view name);

}  // namespace kb
