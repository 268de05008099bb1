#pragma once

#include "accuracy/checker.hpp"

namespace kb {

/// The default checker, described in docs/accuracy.md.
class RelativeErrorChecker final : public Checker {
 public:
  std::string description() const override;
  OutputResult check(const Comparison& comparison) const override;
};

}  // namespace kb
