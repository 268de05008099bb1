#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

namespace kb {

struct Finding {
  enum class Kind {
    /// An operator that eval would call, and that takes its keywords.
    ok,
    warning,
    /// Costs the submission cases.
    problem,
    /// The task's fault, which kept an operator from being checked.
    unchecked,
  };

  Kind kind;
  /// Details may follow the first line.
  std::string text;

  bool operator==(const Finding&) const = default;
};

class Findings {
 public:
  /// Passes over what has been said already.
  template <typename... Args>
  void add(Finding::Kind kind, fmt::format_string<Args...> format, Args&&... args) {
    Finding finding{kind, fmt::format(format, std::forward<Args>(args)...)};
    if (std::ranges::count(all_, finding) == 0) all_.push_back(std::move(finding));
  }

  const std::vector<Finding>& all() const { return all_; }
  ptrdiff_t count(Finding::Kind kind) const {
    return std::ranges::count(all_, kind, &Finding::kind);
  }

 private:
  std::vector<Finding> all_;
};

}  // namespace kb
