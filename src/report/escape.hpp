#pragma once

// Keeps text from tasks and submissions text, wherever it is shown.

#include <string>
#include <string_view>

namespace kb {

/// Valid UTF-8 that cannot steer a terminal. Control characters other than newline and tab, the
/// marks that reorder text, and the two characters that XML forbids are spelled out, as in "\x1b".
std::string printable(std::string_view text);

/// For element content and quoted attribute values, in XML too.
std::string escape_html(std::string_view text);

/// One line, for a table cell or for the rest of a line that has begun.
std::string escape_markdown(std::string_view text);

/// A fenced block that `text` cannot close.
std::string markdown_block(std::string_view text);

}  // namespace kb
