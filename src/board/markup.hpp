#pragma once

// The pieces that several pages share. Arguments named `html` are markup; all others are plain
// text. The class names are those of web/report.css and web/board.css.

#include <span>
#include <string>
#include <string_view>

#include "board/board.hpp"

namespace kb {

inline constexpr size_t rows_per_page = 50;

size_t page_count(size_t rows);

template <typename Row>
std::span<const Row> rows_on_page(const std::vector<Row>& rows, size_t number) {
  const std::span<const Row> rest = std::span(rows).subspan((number - 1) * rows_per_page);
  return rest.first(std::min(rest.size(), rows_per_page));
}

/// Empty for a list of one page.
std::string pager_html(std::string_view stem, size_t number, size_t rows);

/// A long label is cut short.
std::string link_html(std::string_view stem, std::string_view label, bool is_current = false);

std::string heading_html(std::string_view above_html, std::string_view title,
                         std::string_view below_html);

/// Empty if `html` is.
std::string section_html(std::string_view title, std::string_view remark, std::string_view html);

/// In a card. On a narrow screen, the cells of class `wide` are left out.
std::string table_html(std::string_view css_class, std::string_view caption,
                       std::string_view head_html, std::string_view rows_html);

std::string facts_html(const NamedTexts& facts);

/// Its bench and its hardware, and whether it is less than a full, timed evaluation.
std::string board_title(const Board& board);

/// As in "agent · harness".
std::string setup_text(const RunSummary& run);

/// As in "2026-03-01 14:05".
std::string moment_text(const BoardRun& run);

std::string points_text(double points, const RunSummary& run);

/// As in "61.5 ± 0.8".
std::string score_html(const Tally& tally, const RunSummary& run);

/// A bar, with a whisker over its 95% interval. `most` fills it.
std::string interval_bar_html(const Tally& tally, const RunSummary& run, double most);

/// The hidden score, or a dash.
std::string hidden_html(const ScopeResult& result, const RunSummary& run);

/// What the reader must know of a run beside its score.
std::string run_tags_html(const RunSummary& run);

/// As in "2–4", or nothing where the rank is certain.
std::string rank_range_text(const Rank& rank);

}  // namespace kb
