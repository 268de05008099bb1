#include "base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace kb {
namespace {

char lower_letter(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < to.size(); ++j) {
      const size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter != to[j])});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_letter);
  return lower;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::format("{}", fmt::join(items, separator));
}

std::string last_lines(std::string_view log, size_t count) {
  constexpr size_t most_characters = 8000;
  log = trim(log.substr(log.size() - std::min(log.size(), most_characters)));
  std::vector<std::string_view> lines = split(log, '\n');
  lines.erase(lines.begin(), lines.end() - static_cast<ptrdiff_t>(std::min(count, lines.size())));
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::vector<std::string> nearest(std::string_view wanted, std::vector<std::string> names,
                                 size_t count) {
  const std::string target = to_lower(wanted);
  std::vector<std::tuple<bool, size_t, size_t>> ranks;
  ranks.reserve(names.size());
  for (const std::string& name : names) {
    const std::string lower = to_lower(name);
    const size_t distance = edit_distance(target, lower);
    // One slip is a likelier cause than a name that was cut short.
    const bool is_close = distance <= 1 || (target.size() >= 3 && lower.find(target) != lower.npos);
    ranks.emplace_back(!is_close, distance, ranks.size());
  }
  std::ranges::sort(ranks);
  std::vector<std::string> best;
  for (size_t i = 0; i < std::min(count, ranks.size()); ++i) {
    best.push_back(std::move(names[std::get<2>(ranks[i])]));
  }
  return best;
}

}  // namespace kb
