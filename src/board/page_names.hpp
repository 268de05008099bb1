#pragma once

// The stems of the pages' file names. They hold only lower-case letters, digits and hyphens,
// whatever the labels do, and stay the same as runs are added.

#include <string>
#include <string_view>

#include "board/board.hpp"

namespace kb {

/// The start of `readable`, as far as it is safe, and a hash of `identity`.
std::string file_word(std::string_view readable, std::string_view identity);

std::string scope_stem(const Board& board, const Scope& scope);
std::string model_stem(const Board& board, const std::string& model);
std::string runs_stem(const Board& board);
std::string run_stem(const std::string& id);
std::string report_stem(const std::string& id);

/// "stem.html" for the first page of a list, then "stem.2.html".
std::string page_file(std::string_view stem, size_t number = 1);

}  // namespace kb
