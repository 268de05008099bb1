#include "board/page_names.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace kb {

std::string file_word(std::string_view readable, std::string_view identity) {
  constexpr size_t longest = 32;
  std::string word;
  for (const char letter : to_lower(readable.substr(0, longest)) + "-") {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      word += letter;
    } else if (!word.empty() && word.back() != '-') {
      word += '-';
    }
  }
  return fmt::format("{}{:012x}", word, std::hash<std::string_view>()(identity) >> 16);
}

std::string scope_stem(const Board& board, const Scope& scope) {
  switch (scope.kind) {
    case Scope::Kind::level: return fmt::format("{}-level-{}", board.name(), scope.level);
    case Scope::Kind::category:
      return board.name() + "-category-" + file_word(scope.category, scope.category);
    case Scope::Kind::total: break;
  }
  return board.name();
}

std::string model_stem(const Board& board, const std::string& model) {
  return "model-" + file_word(model, board.name() + model);
}

std::string runs_stem(const Board& board) { return board.name() + "-runs"; }

std::string run_stem(const std::string& id) { return "run-" + id; }

std::string report_stem(const std::string& id) { return "report-" + id; }

std::string page_file(std::string_view stem, size_t number) {
  return number == 1 ? fmt::format("{}.html", stem) : fmt::format("{}.{}.html", stem, number);
}

}  // namespace kb
