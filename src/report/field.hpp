#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.hpp"

namespace kb {

/// A place in a JSON document that anyone may have edited. What is missing or null reads as
/// empty; a value of the wrong type is an InputError that names the place.
class Field {
 public:
  explicit Field(const Json& root) : root_(&root), value_(&root) {}

  Field operator[](std::string_view key) const;
  std::vector<Field> items() const;
  std::vector<std::pair<std::string, Field>> members() const;

  bool present() const { return missing_key_.empty() && !value_->is_null(); }
  std::string text() const;
  std::vector<std::string> texts() const;
  /// Any string, number or boolean, as text.
  std::string scalar() const;
  /// Nothing for a number that is not finite, as it is null once written.
  std::optional<double> number() const;
  /// Upstream writes 0 for a time or a ratio that it lacks.
  std::optional<double> positive() const;
  std::optional<int64_t> integer() const;

  /// Throws InputError: "<place> must be <expected>".
  [[noreturn]] void reject(std::string_view expected) const;

 private:
  Field(const Json* root, const Json* value, std::string_view missing_key = {})
      : root_(root), value_(value), missing_key_(missing_key) {}

  /// Naming each place as it is read would take longer than the reading, so reject() searches this.
  const Json* root_;
  /// With a missing key, the object that lacks it.
  const Json* value_;
  std::string missing_key_;
};

}  // namespace kb
