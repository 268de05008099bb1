#include "report/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace kb {
namespace {

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

std::string three_digits(double value) {
  if (value < 0.1 || value >= 1e6) return fmt::format("{:.3g}", value);
  return fixed_text(value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

}  // namespace

std::string fixed_text(std::optional<double> value, int decimals) {
  return value ? fmt::format("{:.{}f}", *value, decimals) : std::string(no_figure);
}

std::string time_text(std::optional<double> microseconds) {
  if (!microseconds) return std::string(no_figure);
  if (*microseconds < 999.5) return three_digits(*microseconds) + " µs";
  if (*microseconds < 999.5e3) return three_digits(*microseconds / 1e3) + " ms";
  return three_digits(*microseconds / 1e6) + " s";
}

std::string speedup_text(std::optional<double> ratio) {
  return ratio ? three_digits(*ratio) + "×" : std::string(no_figure);
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view first_line(std::string_view text) {
  text = trim(text);
  return trim(text.substr(0, text.find('\n')));
}

std::string shortened(std::string_view text, size_t limit) {
  size_t last_kept = 0;
  size_t seen = 0;
  for (size_t at = 0; text.size() > limit && at < text.size(); ++at) {
    if (!starts_character(text[at])) continue;
    if (++seen > limit) return std::string(text.substr(0, last_kept)) + "…";
    last_kept = at;
  }
  return std::string(text);
}

size_t character_count(std::string_view text) {
  return static_cast<size_t>(std::ranges::count_if(text, starts_character));
}

std::string as_words(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

}  // namespace kb
