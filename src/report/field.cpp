#include "report/field.hpp"

#include <cmath>

#include "base/error.hpp"
#include "report/escape.hpp"

namespace kb {

Field Field::operator[](std::string_view key) const {
  std::string place = place_.empty() ? std::string(key) : fmt::format("{}.{}", place_, key);
  if (!present()) return {nullptr, std::move(place)};
  if (!value_->is_object()) reject("an object");
  const auto found = value_->find(std::string(key));
  return {found == value_->end() ? nullptr : &*found, std::move(place)};
}

std::vector<Field> Field::items() const {
  if (!present()) return {};
  if (!value_->is_array()) reject("a list");
  std::vector<Field> items;
  for (const Json& item : *value_) {
    items.push_back({&item, fmt::format("{}[{}]", place_, items.size())});
  }
  return items;
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  if (!present()) return {};
  if (!value_->is_object()) reject("an object");
  std::vector<std::pair<std::string, Field>> members;
  for (const auto& [key, value] : value_->get_ref<const Json::object_t&>()) {
    members.emplace_back(key, Field(&value, fmt::format("{}.{}", place_, key)));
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
  throw InputError("{} must be {}", printable(place_), expected);
}

}  // namespace kb
