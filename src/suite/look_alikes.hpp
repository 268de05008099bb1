#pragma once

// What a Chinese keyboard or a word processor puts in the place of ASCII: full-width forms,
// typographic quotes, dashes and blanks.

#include <string>
#include <string_view>

namespace kb {

/// `text` with ASCII for each look-alike, except between ASCII quotes.
std::string with_plain_marks(std::string_view text);

/// Whether `text` has look-alikes, and is ASCII otherwise.
bool is_mistyped_ascii(std::string_view text);

/// The end of a message, if the first character of `text` beyond ASCII is a look-alike: after
/// Chinese words, full-width punctuation is prose. Empty if `text` has such an end already.
std::string look_alike_hint(std::string_view text);

}  // namespace kb
