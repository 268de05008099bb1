#include <fmt/format.h>

#include "board/markup.hpp"
#include "board/page_names.hpp"
#include "board/pages.hpp"
#include "report/escape.hpp"

namespace kb {
namespace {

// The boards take the report's colours and cards, so that the two look alike.
constexpr std::string_view base_style_sheet =
#include "report.css.inc"
    ;

constexpr std::string_view site_style_sheet =
#include "board.css.inc"
    ;

constexpr std::string_view site_layout =
#include "board_frame.html.inc"
    ;

constexpr std::string_view upload_form =
#include "board_upload.html.inc"
    ;

}  // namespace

Page upload_page() {
  return {"Submit",
          heading_html("", "Submit kernels",
                       "They are built, checked and timed in a sandbox, and the run joins the "
                       "leaderboard.") +
              std::string(upload_form),
          nullptr, "upload"};
}

Page text_page(std::string_view heading, std::string_view text, bool reloads) {
  return {.title = std::string(heading),
          .html = fmt::format("<div class=\"card message{}\"><h1>{}</h1>\n<p>{}</p></div>\n",
                              reloads ? " waiting" : "", escape_html(heading), escape_html(text)),
          .reloads = reloads};
}

std::string framed(const Page& page, const SiteOptions& options, const Board* main_board) {
  std::string links;
  const auto add_link = [&](const std::string& stem, std::string_view label) {
    links += link_html(stem, label, stem == page.section);
  };
  if (const Board* board = page.board != nullptr ? page.board : main_board) {
    add_link(board->name(), "Leaderboard");
    add_link(runs_stem(*board), "Runs");
    add_link("boards", "Boards");
  }
  if (options.takes_uploads) add_link("upload", "Submit");
  return fmt::format(
      site_layout, fmt::arg("title", escape_html(page.title)),
      fmt::arg("site", escape_html(options.title)), fmt::arg("base_style", base_style_sheet),
      fmt::arg("style", site_style_sheet),
      fmt::arg("reload", page.reloads ? R"(<meta http-equiv="refresh" content="2">)" : ""),
      fmt::arg("links", links), fmt::arg("content", page.html));
}

}  // namespace kb
