#include "suite/look_alikes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

namespace kb {
namespace {

struct LookAlike {
  std::string_view typed;
  char meant;
};

constexpr auto look_alikes = std::to_array<LookAlike>({
    {"\u00a0", ' '},
    {"\u200b", ' '},
    {"\u202f", ' '},
    {"\u3000", ' '},
    {"\ufeff", ' '},
    {"“", '"'},
    {"”", '"'},
    {"„", '"'},
    {"‘", '\''},
    {"’", '\''},
    {"‚", '\''},
    {"−", '-'},
    {"–", '-'},
    {"【", '['},
    {"】", ']'},
    {"、", ','},
    {"。", '.'},
});

bool is_ascii_byte(unsigned char byte) { return byte < 0x80; }

std::optional<LookAlike> leading_look_alike(std::string_view text) {
  if (is_ascii_byte(text.front())) return std::nullopt;
  // The full-width forms U+FF01 to U+FF5E are '!' to '~', in order.
  if (const std::string_view form = text.substr(0, 3); form >= "\uff01" && form <= "\uff5e") {
    const int offset = (form[1] & 0x03) << 6 | (form.back() & 0x3f);
    return LookAlike{form, static_cast<char>(' ' + offset)};
  }
  const auto* found = std::ranges::find_if(
      look_alikes, [&](const LookAlike& it) { return text.starts_with(it.typed); });
  return found == look_alikes.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

std::string with_plain_marks(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii_byte)) return std::string(text);
  std::string plain;
  while (!text.empty()) {
    const std::optional<LookAlike> found = leading_look_alike(text);
    size_t length = found ? found->typed.size() : 1;
    if (text.front() == '"' || text.front() == '\'') {
      // Without a closing quote, npos + 1 is 0.
      length = std::max<size_t>(text.find(text.front(), 1) + 1, 1);
    }
    plain += found ? std::string_view(&found->meant, 1) : text.substr(0, length);
    text.remove_prefix(length);
  }
  return plain;
}

bool is_mistyped_ascii(std::string_view text) {
  return !std::ranges::all_of(text, is_ascii_byte) &&
         std::ranges::all_of(with_plain_marks(text), is_ascii_byte);
}

std::string look_alike_hint(std::string_view text) {
  constexpr std::string_view advice = "; type the ASCII";
  if (text.find(advice) != std::string_view::npos) return "";
  const std::string_view rest(std::ranges::find_if_not(text, is_ascii_byte), text.end());
  const std::optional<LookAlike> found = rest.empty() ? std::nullopt : leading_look_alike(rest);
  if (!found) return "";
  if (found->meant == ' ') return "; use plain spaces, not no-break, wide or invisible ones";
  return fmt::format("{} {} in place of {}", advice, found->meant, found->typed);
}

}  // namespace kb
