#include "board/site.hpp"

#include <algorithm>
#include <charconv>
#include <functional>

#include "board/markup.hpp"
#include "board/page_names.hpp"
#include "board/pages.hpp"

namespace kb {
namespace {

/// A board of real scores on all cases is worth more than one of quick checks, however busy.
auto prominence(const Board* board) {
  return std::tuple(board->is_timed(), board->has_all_cases(), board->entrant_count(),
                    board->runs().size());
}

}  // namespace

struct Site::Content {
  struct PageSeries {
    std::function<Page(size_t number)> make;
    /// The rows of its list, if it has one.
    std::function<size_t()> rows = [] { return size_t{0}; };
  };

  SiteOptions options;
  std::map<NamedTexts, std::deque<Board>> by_conditions;
  /// The most prominent first.
  std::vector<const Board*> boards;
  /// By stem.
  std::map<std::string, PageSeries, std::less<>> pages;

  const Board* main_board() const { return boards.empty() ? nullptr : boards.front(); }

  Board& board_for(const RunSummary& run) {
    std::deque<Board>& alike = by_conditions[run.conditions];
    for (Board& board : alike) {
      if (board.has_anchors_of(run)) return board;
    }
    const std::string identity = to_text(Json::array({run.conditions, alike.size()}));
    Board& board = alike.emplace_back("board-" + file_word("", identity), run.conditions);
    boards.push_back(&board);
    pages[runs_stem(board)] = {[&board](size_t number) { return runs_page(board, number); },
                               [&board] { return board.runs().size(); }};
    return board;
  }

  void add_pages(const Board& board, const BoardRun& run) {
    pages[run_stem(run.id)] = {
        [this, &board, &run](size_t) { return run_page(board, run, options.links_reports); }};
    const std::string& model = run.summary.model;
    pages[model_stem(board, model)] = {
        [&board, &model](size_t number) { return model_page(board, model, number); },
        [&board, &model] { return board.models().at(model).size(); }};
    for (const auto& entry : run.results) {
      const Scope& scope = entry.first;
      pages[scope_stem(board, scope)] = {
          [this, &board, &scope](size_t number) {
            return ranking_page(board, scope, number, boards);
          },
          [&board, &scope] { return board.standings(scope).size(); }};
    }
  }

  Page front_page() const {
    if (!boards.empty()) return ranking_page(*boards.front(), {}, 1, boards);
    return text_page("No runs yet", "The leaderboard appears with the first finished run.", false);
  }
};

Site::Site(SiteOptions options) : content_(std::make_unique<Content>(std::move(options))) {
  Content& site = *content_;
  site.pages["index"] = {[&site](size_t) { return site.front_page(); }};
  site.pages["boards"] = {[&site](size_t number) { return boards_page(site.boards, number); },
                          [&site] { return site.boards.size(); }};
  if (site.options.takes_uploads) site.pages["upload"] = {[](size_t) { return upload_page(); }};
}

Site::~Site() = default;

void Site::add(const std::string& id, const Json& summary) {
  RunSummary run = summary_from_json(summary);
  if (content_->pages.contains(run_stem(id))) return;
  Board& board = content_->board_for(run);
  content_->add_pages(board, board.add(id, std::move(run)));
  std::ranges::stable_sort(content_->boards, std::greater(), prominence);
}

std::optional<std::string> Site::page(std::string_view name) const {
  const std::string_view stem = name.substr(0, name.find('.'));
  const auto found = content_->pages.find(stem);
  if (found == content_->pages.end() || stem == name) return std::nullopt;
  size_t number = 1;
  std::from_chars(name.data() + stem.size() + 1, name.data() + name.size(), number);
  if (name != page_file(stem, number) || number < 1 || number > page_count(found->second.rows())) {
    return std::nullopt;
  }
  return framed(found->second.make(number), content_->options, content_->main_board());
}

std::vector<std::string> Site::page_names() const {
  std::vector<std::string> names;
  for (const auto& [stem, series] : content_->pages) {
    for (size_t number = page_count(series.rows()); number > 0; --number) {
      names.push_back(page_file(stem, number));
    }
  }
  return names;
}

std::string Site::message_page(std::string_view heading, std::string_view text,
                               bool reloads) const {
  return framed(text_page(heading, text, reloads), content_->options, content_->main_board());
}

}  // namespace kb
