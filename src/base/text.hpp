#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kb {

/// Lower-cases ASCII letters only.
std::string to_lower(std::string_view text);

bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);

std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// The end of a log: up to `count` lines, and a few thousand characters.
std::string last_lines(std::string_view log, size_t count);

/// Up to `count` of `names`, by edit distance from `wanted`, ignoring case.
std::vector<std::string> nearest(std::string_view wanted, std::vector<std::string> names,
                                 size_t count);

}  // namespace kb
