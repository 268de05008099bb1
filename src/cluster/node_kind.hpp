#pragma once

// Which nodes may share a score. A kind is an object of scalars: the hardware, the versions that
// times and references depend on, and digests of the submission, the tasks and their anchors.

#include <string>
#include <vector>

#include "judge/record.hpp"
#include "submission/installation.hpp"

namespace kb {

/// On the node. Takes what Dispatcher::began() does.
Json kind_of_node(const RunRecord& run, const Json& identity, const Installation& installation);

/// As in "Ascend910B2".
std::string hardware_of(const Json& kind);

/// As in `its pytorch is "2.9.0", not "2.10.0"`; empty if they are equal.
std::string kind_difference(const Json& kind, const Json& chosen);

struct KindOffer {
  Json kind;
  /// Cards, or cores.
  int capacity = 0;
};

/// Each kind once, the most plentiful first. Does not depend on the order of `offers`.
std::vector<Json> rank_kinds(const std::vector<KindOffer>& offers);

}  // namespace kb
