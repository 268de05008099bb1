#include "submission/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"

namespace kb {
namespace {

constexpr size_t most_diagnostics = 3;
constexpr size_t lines_per_diagnostic = 4;
constexpr size_t longest_log_line = 500;

/// Builds that force colours on have them in the middle of ": error".
std::string without_colours(std::string_view log) {
  std::string plain;
  for (size_t code = 0; (code = log.find("\x1b[")) != std::string_view::npos;) {
    plain += log.substr(0, code);
    const size_t last = std::min(log.find_first_not_of("0123456789;", code + 2), log.size() - 1);
    log.remove_prefix(last + 1);
  }
  return plain.append(log);
}

constexpr auto diagnostic_marks = std::to_array<std::string_view>(
    {": error", ": fatal error", ": undefined reference", ": multiple definition of",
     ": cannot find -l", "CMake Error"});

/// An error of a compiler or linker, and not pip's or setuptools' bare "error: ..." about it.
bool is_diagnostic(std::string_view line) {
  const auto has = [&](std::string_view mark) { return line.find(mark) != std::string_view::npos; };
  // These say only that the linker failed. Its own words come before.
  return std::ranges::any_of(diagnostic_marks, has) && !has("collect2: error") &&
         !has("linker command failed");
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
  const std::string plain = without_colours(log);
  const std::vector<std::string_view> lines = split(plain, '\n');
  const std::string found =
      diagnostics_naming(lines, "ops/" + std::string(operator_directory) + "/");
  return found.empty() ? diagnostics_naming(lines, "") : found;
}

std::string with_relative_paths(std::string_view text, const fs::path& directory) {
  const std::string prefix = directory / "";
  std::string shortened;
  for (size_t found = 0; (found = text.find(prefix)) != std::string_view::npos;) {
    shortened += text.substr(0, found);
    text.remove_prefix(found + prefix.size());
  }
  return shortened.append(text);
}

}  // namespace kb
