#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kb {

/// Components of one kind, picked by name. A later entry replaces an earlier one of that name.
template <typename Entry>
class Registry {
 public:
  /// `kind` names the components in messages, as in "checker".
  explicit Registry(std::string kind) : kind_(std::move(kind)) {}

  void add(const std::string& name, Entry entry) {
    entries_.insert_or_assign(name, std::move(entry));
  }

  const Entry& get(const std::string& name) const {
    const auto found = entries_.find(name);
    if (found == entries_.end()) {
      throw InputError("unknown {} '{}'; known: {}", kind_, name, join(names()));
    }
    return found->second;
  }

  std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const auto& entry : entries_) names.push_back(entry.first);
    return names;
  }

 private:
  std::string kind_;
  std::map<std::string, Entry> entries_;
};

}  // namespace kb
