#pragma once

#include "base/error.hpp"

namespace kb {

/// The cluster is out of reach, or has no node that could take any run. This one is not the cause.
class ClusterUnavailable : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace kb
