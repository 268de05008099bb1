#include "report/field.hpp"

#include <cmath>

#include "base/error.hpp"
#include "report/escape.hpp"

namespace kb {

namespace {

/// As in ".operators[0].score"; nothing if `wanted` is not in `value`.
std::optional<std::string> place_in(const Json& value, const Json* wanted) {
  if (&value == wanted) return "";
  if (!value.is_structured()) return std::nullopt;
  for (const auto& [key, item] : value.items()) {
    if (const auto below = place_in(item, wanted)) {
      return (value.is_array() ? "[" + key + "]" : "." + key) + *below;
    }
  }
  return std::nullopt;
}

}  // namespace

Field Field::operator[](std::string_view key) const {
  if (!present()) return *this;
  if (!value_->is_object()) reject("an object");
  for (const auto& [name, value] : value_->get_ref<const Json::object_t&>()) {
    if (name == key) return {root_, &value};
  }
  return {root_, value_, key};
}

std::vector<Field> Field::items() const {
  if (!present()) return {};
  if (!value_->is_array()) reject("a list");
  std::vector<Field> items;
  items.reserve(value_->size());
  for (const Json& item : value_->get_ref<const Json::array_t&>()) items.push_back({root_, &item});
  return items;
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  if (!present()) return {};
  if (!value_->is_object()) reject("an object");
  std::vector<std::pair<std::string, Field>> members;
  for (const auto& [key, value] : value_->get_ref<const Json::object_t&>()) {
    members.emplace_back(key, Field(root_, &value));
  }
  return members;
}

std::string Field::text() const {
  if (!present()) return {};
  if (!value_->is_string()) reject("text");
  return value_->get<std::string>();
}

std::vector<std::string> Field::texts() const {
  std::vector<std::string> texts;
  for (const Field& item : items()) texts.push_back(item.scalar());
  return texts;
}

std::string Field::scalar() const {
  if (!present() || value_->is_string()) return text();
  if (value_->is_structured()) reject("text, a number or a boolean");
  return to_text(*value_);
}

std::optional<double> Field::number() const {
  if (!present()) return std::nullopt;
  if (!value_->is_number()) reject("a number");
  const auto number = value_->get<double>();
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<double> Field::positive() const {
  const auto value = number();
  return value > 0 ? value : std::nullopt;
}

std::optional<int64_t> Field::integer() const {
  if (!present()) return std::nullopt;
  if (!value_->is_number_integer()) reject("a whole number");
  return value_->get<int64_t>();
}

void Field::reject(std::string_view expected) const {
  std::string place = place_in(*root_, value_).value_or("");
  if (!missing_key_.empty()) place += "." + missing_key_;
  throw InputError("{} must be {}", printable(place.substr(place.starts_with('.'))), expected);
}

}  // namespace kb
