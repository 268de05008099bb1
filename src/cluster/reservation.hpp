#pragma once

// What to ask Ray for on each node.

#include <optional>
#include <string>

#include "base/json.hpp"

namespace kb {

// A node is an object with "total" and "free", which both give amounts by Ray's resource names.

struct Reservation {
  /// As keywords for Ray's actor options.
  Json options;
  /// The node's cards, or on the CPU its cores.
  int capacity = 0;
  /// Whether Ray can grant it without waiting for another job.
  bool is_free = false;
};

/// Settings::device, where empty means the NPU if any node has one. Throws ClusterUnavailable if no
/// node has the device.
std::string device_on(const Json& nodes, const std::string& device);

/// On the CPU all of the node, since a timing needs it to itself. Otherwise the cards that are
/// free, or all if none is, with their share of the cores. Nothing if the node lacks the device.
std::optional<Reservation> reserve_on(const Json& node, const std::string& device,
                                      bool needs_all_cards);

}  // namespace kb
