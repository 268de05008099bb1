#include "report/escape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/json.hpp"
#include "base/text.hpp"

namespace kb {
namespace {

bool is_word_character(char letter) {
  return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

/// Whether the character between `before` and `after` could begin or end any inline markup.
bool needs_backslash(std::string_view before, char letter, std::string_view after) {
  switch (letter) {
    case '_':
      return before.empty() || after.empty() || !is_word_character(before.back()) ||
             !is_word_character(after.front());
    // Bare addresses would become links.
    case ':': return after.starts_with("//");
    case '.': return before.size() >= 3 && to_lower(before.substr(before.size() - 3)) == "www";
    default:
      return !is_word_character(letter) &&
             std::string_view("\\`*[]|~#$").find(letter) != std::string_view::npos;
  }
}

struct Character {
  char32_t code = 0;
  /// Zero if the bytes are not UTF-8.
  size_t length = 0;
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return {};
  char32_t code = lead & (0x7fU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return {};
    code = code << 6 | (next & 0x3f);
  }
  const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < least || code > 0x10ffff || is_surrogate ? Character() : Character{code, length};
}

bool is_spelled_out(char32_t code) {
  return (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0) ||
         (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
         code == 0xfffe || code == 0xffff;
}

constexpr auto html_entities = [] {
  std::array<std::string_view, 256> entities{};
  entities.fill("");
  entities['&'] = "&amp;";
  entities['<'] = "&lt;";
  entities['>'] = "&gt;";
  entities['"'] = "&quot;";
  entities['\''] = "&#39;";
  return entities;
}();

}  // namespace

std::string printable(std::string_view text) {
  const auto is_plain = [](char letter) { return letter >= 0x20 && letter < 0x7f; };
  std::string shown;
  const char* unwritten = text.begin();
  for (const char* at = unwritten;
       (at = std::find_if_not(at, text.end(), is_plain)) != text.end();) {
    const auto [code, length] = first_character({at, text.end()});
    // It is mended as in the JSON report, so that a saved one renders the same.
    if (length == 0) return printable(Json::parse(to_text(Json(text))).get<std::string>());
    if (is_spelled_out(code)) {
      const auto number = static_cast<unsigned>(code);
      shown.append(unwritten, at) +=
          code < 0x100 ? fmt::format("\\x{:02x}", number) : fmt::format("\\u{:04x}", number);
      unwritten = at + length;
    }
    at += length;
  }
  shown.append(unwritten, text.end());
  return shown;
}

std::string escape_html(std::string_view text) {
  const std::string shown = printable(text);
  std::string html;
  size_t unwritten = 0;
  for (size_t at = 0; at < shown.size(); ++at) {
    const std::string_view entity = html_entities[static_cast<unsigned char>(shown[at])];
    if (entity.empty()) continue;
    html.append(shown, unwritten, at - unwritten).append(entity);
    unwritten = at + 1;
  }
  html.append(shown, unwritten);
  return html;
}

std::string escape_markdown(std::string_view text) {
  const std::string shown = printable(text);
  const std::string_view line = shown;
  std::string markdown;
  for (size_t at = 0; at < line.size(); ++at) {
    switch (line[at]) {
      case '\n':
      case '\t': markdown += ' '; break;
      case '&': markdown += "&amp;"; break;
      case '<': markdown += "&lt;"; break;
      case '>': markdown += "&gt;"; break;
      // Mail addresses and mentions are linked after unescaping; a word joiner prevents that.
      case '@': markdown += "@&#8288;"; break;
      default:
        if (needs_backslash(line.substr(0, at), line[at], line.substr(at + 1))) markdown += '\\';
        markdown += line[at];
    }
  }
  return markdown;
}

std::string markdown_block(std::string_view text) {
  std::string fence = "```";
  for (size_t at = 0; (at = text.find(fence, at)) != std::string_view::npos;) {
    const size_t end = std::min(text.find_first_not_of('`', at), text.size());
    fence.assign(end - std::exchange(at, end) + 1, '`');
  }
  return fence + "text\n" + printable(text) + "\n" + fence + "\n";
}

}  // namespace kb
