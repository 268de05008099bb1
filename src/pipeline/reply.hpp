#pragma once

// The Markdown in which files go to a model and come back: a line with the path, then a fenced
// block.

#include <string>
#include <string_view>
#include <vector>

namespace kb {

struct ReplyBlock {
  /// As written, so it may lead anywhere. Empty if the reply gives none.
  std::string path;
  /// The word after the fence, in lower case.
  std::string language;
  std::string content;
  bool is_closed = true;
};

/// Passes over a leading <think> section. The path may also follow the fence, or be a comment on
/// the block's first line, as models often have it.
std::vector<ReplyBlock> blocks_in_reply(std::string_view reply);

/// What blocks_in_reply() reads back as this file.
std::string file_as_markdown(std::string_view path, std::string_view content);

/// The whole lines of a reply that was cut off, from where the model is asked to go on.
std::string_view without_cut_line(std::string_view reply);

/// Joins the two parts. The second may open the interrupted block again, or start that file anew.
std::string join_continuation(std::string_view begun, std::string_view rest);

}  // namespace kb
