#pragma once

// What each kind of page holds. `number` counts the pages of a long list from 1.

#include <string>
#include <vector>

#include "board/board.hpp"
#include "board/site.hpp"

namespace kb {

struct Page {
  std::string title;
  std::string html;
  /// The board that the navigation leads to, if not the main one.
  const Board* board = nullptr;
  /// The stem of the entry in the navigation that this page belongs to.
  std::string section;
  bool reloads = false;
};

Page ranking_page(const Board& board, const Scope& scope, size_t number,
                  const std::vector<const Board*>& boards);
Page model_page(const Board& board, const std::string& model, size_t number);
Page runs_page(const Board& board, size_t number);
Page run_page(const Board& board, const BoardRun& run, bool links_report);
/// The first of `boards` is the main one.
Page boards_page(const std::vector<const Board*>& boards, size_t number);
Page upload_page();
Page text_page(std::string_view heading, std::string_view text, bool reloads);

/// A link to `board`, with its conditions as far as they differ from those of `other`.
std::string board_card_html(const Board& board, const Board& other);

/// The whole document. `main_board` is null while there are no runs.
std::string framed(const Page& page, const SiteOptions& options, const Board* main_board);

}  // namespace kb
