#pragma once

// Figures as people read them, the same in every form of the report.

#include <optional>
#include <string>
#include <string_view>

namespace kb {

/// Stands for a figure that does not exist.
inline constexpr std::string_view no_figure = "–";

std::string fixed_text(std::optional<double> value, int decimals);

/// Three significant digits, as in "1.25 ms".
std::string time_text(std::optional<double> microseconds);

/// As in "1.25×".
std::string speedup_text(std::optional<double> ratio);

/// As in "1 case" or "3 cases".
std::string counted(size_t count, std::string_view noun);

std::string_view first_line(std::string_view text);

/// Up to `limit` characters; an ellipsis shows where text was cut.
std::string shortened(std::string_view text, size_t limit);

size_t character_count(std::string_view text);

/// "golden_precision" as "golden precision".
std::string as_words(std::string key);

}  // namespace kb
