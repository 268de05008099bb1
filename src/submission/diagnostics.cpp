#include "submission/diagnostics.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace kb {
namespace {

constexpr size_t most_diagnostics = 3;
constexpr size_t lines_per_diagnostic = 4;
constexpr size_t longest_log_line = 500;
constexpr size_t log_tail_lines = 40;

/// An error of a compiler or linker, and not pip's or setuptools' bare "error: ..." about it.
bool is_diagnostic(std::string_view line) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{": error", ": fatal error", ": undefined reference"},
      [&](std::string_view mark) { return line.find(mark) != std::string_view::npos; });
}

std::string diagnostics_naming(const std::vector<std::string_view>& lines, std::string_view part) {
  std::vector<std::string> shown;
  size_t found = 0;
  size_t shown_until = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (is_diagnostic(lines[i])) {
      const bool wanted = found < most_diagnostics && lines[i].find(part) != std::string_view::npos;
      found += wanted ? 1 : 0;
      shown_until = wanted ? i + lines_per_diagnostic : 0;
    }
    if (i < shown_until) shown.emplace_back(lines[i].substr(0, longest_log_line));
  }
  return join(shown, "\n");
}

}  // namespace

std::string diagnostics_for(std::string_view log, std::string_view operator_directory) {
  const std::vector<std::string_view> lines = split(log, '\n');
  std::string found = diagnostics_naming(lines, "ops/" + std::string(operator_directory) + "/");
  if (found.empty()) found = diagnostics_naming(lines, "");
  return found.empty() ? last_lines(log, log_tail_lines) : found;
}

}  // namespace kb
