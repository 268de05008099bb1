#pragma once

// What a device did while it was profiled, in a form that no longer depends on its vendor.

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace kb {

struct DeviceTask {
  enum class Kind {
    kernel,
    /// A copy or a fill within the device, or a copy whose direction the profile does not tell.
    copy,
    /// A copy between the host and the device.
    transfer,
  };

  Kind kind = Kind::kernel;
  std::string name;
  /// The profiler step that it was launched in, counted from 0.
  std::optional<int64_t> step;
  int64_t start_ns = 0;
  int64_t duration_ns = 0;
  /// A kernel of the vendor's operator library, and not one that the submission brought.
  bool is_vendors = false;
};

/// In any order.
using Timeline = std::vector<DeviceTask>;

/// A profile is missing, cut short or malformed. The message says how.
class BadProfile : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace kb
