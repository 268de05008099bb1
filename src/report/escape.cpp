#include "report/escape.hpp"

#include <fmt/format.h>

#include <algorithm>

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
    default: return std::string_view("\\`*[]|~#$").find(letter) != std::string_view::npos;
  }
}

}  // namespace

std::string printable(std::string_view text) {
  const auto valid = Json::parse(to_text(Json(text))).get<std::string>();
  const auto byte = [&](size_t at) { return static_cast<unsigned char>(valid[at]); };
  std::string shown;
  for (size_t at = 0; at < valid.size(); ++at) {
    const unsigned lead = byte(at);
    if ((lead < 0x20 && lead != '\n' && lead != '\t') || lead == 0x7f) {
      shown += fmt::format("\\x{:02x}", lead);
    } else if (lead == 0xc2 && byte(at + 1) < 0xa0) {
      shown += fmt::format("\\x{:02x}", byte(++at));
    } else if (const unsigned code =
                   lead >> 4 == 0xe
                       ? (lead & 0xf) << 12 | (byte(at + 1) & 0x3f) << 6 | (byte(at + 2) & 0x3f)
                       : 0;
               (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
               code >= 0xfffe) {
      shown += fmt::format("\\u{:04x}", code);
      at += 2;
    } else {
      shown += valid[at];
    }
  }
  return shown;
}

std::string escape_html(std::string_view text) {
  std::string html;
  for (const char letter : printable(text)) {
    switch (letter) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      case '\'': html += "&#39;"; break;
      default: html += letter;
    }
  }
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
  size_t run = 0;
  size_t longest = 2;
  for (const char letter : text) {
    run = letter == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return fmt::format("{0}text\n{1}\n{0}\n", std::string(longest + 1, '`'), printable(text));
}

}  // namespace kb
