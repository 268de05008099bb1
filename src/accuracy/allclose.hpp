#pragma once

#include "accuracy/checker.hpp"

namespace kb {

/// Every element within atol + rtol |truth|, computed in the output's dtype as PyTorch does.
class AllcloseChecker final : public Checker {
 public:
  std::string description() const override;
  OutputResult check(const Comparison& comparison) const override;
};

}  // namespace kb
