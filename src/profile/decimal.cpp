#include "profile/decimal.hpp"

#include <algorithm>
#include <charconv>

namespace kb {
namespace {

std::optional<int> exponent_of(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  int8_t exponent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return exponent;
}

bool append_digit(int64_t& value, int digit) {
  return !__builtin_mul_overflow(value, 10, &value) &&
         !__builtin_add_overflow(value, digit, &value);
}

}  // namespace

std::optional<int64_t> parse_decimal(std::string_view text, int places) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative);
  if (const size_t mark = std::min(text.find('e'), text.find('E')); mark != text.npos) {
    const std::optional<int> exponent = exponent_of(text.substr(mark + 1));
    if (!exponent) return std::nullopt;
    places += *exponent;
    text = text.substr(0, mark);
  }
  if (text.empty() || text == ".") return std::nullopt;

  const size_t point = std::min(text.find('.'), text.size());
  int64_t wanted_digits = static_cast<int64_t>(point) + places;
  int64_t value = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (i == point) continue;
    const int digit = text[i] - '0';
    if (digit < 0 || digit > 9) return std::nullopt;
    if (wanted_digits > 0 && !append_digit(value, digit)) return std::nullopt;
    if (wanted_digits == 0 && __builtin_add_overflow(value, digit / 5, &value)) return std::nullopt;
    --wanted_digits;
  }
  for (; wanted_digits > 0; --wanted_digits) {
    if (!append_digit(value, 0)) return std::nullopt;
  }
  return is_negative ? -value : value;
}

}  // namespace kb
