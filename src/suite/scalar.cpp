#include "suite/scalar.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/text.hpp"

namespace kb {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view grouped_digits = "0123456789_";

bool consists_of(std::string_view text, std::string_view alphabet) {
  return text.find_first_not_of(alphabet) == std::string_view::npos;
}

bool starts_with_digit(std::string_view text) {
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

/// Removes a leading sign, and returns it as a factor.
int take_sign(std::string_view& text) {
  const int sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return sign;
}

/// Underscores are skipped.
std::optional<long double> integer_in_base(std::string_view text, int base) {
  if (text.empty()) return std::nullopt;
  long double value = 0;
  for (const char& letter : text) {
    if (letter == '_') continue;
    int digit = 0;
    if (std::from_chars(&letter, &letter + 1, digit, base).ec != std::errc()) return std::nullopt;
    value = value * base + digit;
  }
  return value;
}

std::optional<double> unsigned_real(std::string_view text) {
  if (text.starts_with('-') || text.ends_with(')')) return std::nullopt;  // C reads "nan(x)" too.
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc::invalid_argument || end != text.end()) return std::nullopt;
  if (error != std::errc::result_out_of_range) return value;
  return text.find('-') == std::string_view::npos ? std::numeric_limits<double>::infinity() : 0;
}

/// As in "190:20:30".
std::optional<long double> sexagesimal(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  std::optional<long double> value = integer_in_base(parts[0], 10);
  for (size_t i = 1; value && i < parts.size(); ++i) {
    if (parts[i].size() > 2 || !consists_of(parts[i], decimal_digits)) return std::nullopt;
    const std::optional<long double> digit = integer_in_base(parts[i], 10);
    if (!digit || *digit >= 60) return std::nullopt;
    value = *value * 60 + *digit;
  }
  return value;
}

std::optional<long double> yaml_integer(std::string_view text) {
  if (!starts_with_digit(text)) return std::nullopt;
  if (text.starts_with("0b")) return integer_in_base(text.substr(2), 2);
  if (text.starts_with("0x")) return integer_in_base(text.substr(2), 16);
  if (text.starts_with('0')) return integer_in_base(text, 8);
  if (text.find(':') != std::string_view::npos) return sexagesimal(text);
  return integer_in_base(text, 10);
}

/// A real needs a dot, and a sign on any exponent. Only one with a leading digit may be signed.
std::optional<double> yaml_real(std::string_view text, bool is_signed) {
  const size_t dot = text.find('.');
  if (dot == std::string_view::npos) return std::nullopt;
  if (is_spelt_as(text, {".inf", ".Inf", ".INF"})) return std::numeric_limits<double>::infinity();
  if (is_spelt_as(text, {".nan", ".NaN", ".NAN"}) && !is_signed) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  if (!starts_with_digit(dot == 0 && !is_signed ? text.substr(1) : text)) return std::nullopt;

  const std::string_view whole = text.substr(0, dot);
  const size_t end = std::min(text.find_first_not_of(grouped_digits, dot + 1), text.size());
  const std::string_view exponent = text.substr(end);
  if (!exponent.empty() && !(is_spelt_as(exponent.substr(0, 2), {"e+", "e-", "E+", "E-"}) &&
                             consists_of(exponent.substr(2), decimal_digits))) {
    return std::nullopt;
  }
  const bool has_colon = whole.find(':') != std::string_view::npos;
  std::string digits = has_colon ? "0" + std::string(text.substr(dot)) : std::string(text);
  std::erase(digits, '_');
  const std::optional<double> value = unsigned_real(digits);
  if (!has_colon) return value;
  const std::optional<long double> whole_value = sexagesimal(whole);
  if (!whole_value || !value || !exponent.empty()) return std::nullopt;
  return static_cast<double>(*whole_value) + *value;
}

Node typed_scalar(Node::Type type, std::string_view text, long double number, int line) {
  // Integers have no negative zero.
  if (type == Node::Type::integer && number == 0) number = 0;
  return {.type = type, .line = line, .text = std::string(text), .number = number};
}

}  // namespace

bool is_spelt_as(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

Node resolve_plain_scalar(std::string_view text, int line) {
  using enum Node::Type;
  std::string_view magnitude = text;
  const int sign = take_sign(magnitude);
  if (const auto value = yaml_integer(magnitude)) {
    return typed_scalar(integer, text, sign * *value, line);
  }
  if (const auto value = yaml_real(magnitude, magnitude.size() < text.size())) {
    return typed_scalar(real, text, sign * *value, line);
  }
  if (is_spelt_as(text, {"", "~", "null", "Null", "NULL"}))
    return typed_scalar(null, text, 0, line);
  if (is_spelt_as(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"})) {
    return typed_scalar(boolean, text, 1, line);
  }
  if (is_spelt_as(text, {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"})) {
    return typed_scalar(boolean, text, 0, line);
  }
  return Node::string(text, line);
}

std::optional<Node> spelled_number(std::string_view text, int line) {
  std::string_view magnitude = trim(text);
  const int sign = take_sign(magnitude);
  if (magnitude.empty()) return std::nullopt;
  if (consists_of(magnitude, decimal_digits)) {
    const long double value = *integer_in_base(magnitude, 10);
    if (value < (sign > 0 ? 0x1p64L : 0x1p63L + 1)) {
      return typed_scalar(Node::Type::integer, text, sign * value, line);
    }
  }
  if (is_spelt_as(to_lower(magnitude), {".inf", ".nan"})) magnitude.remove_prefix(1);
  const std::optional<double> value = unsigned_real(magnitude);
  if (!value) return std::nullopt;
  return typed_scalar(Node::Type::real, text, sign * *value, line);
}

}  // namespace kb
