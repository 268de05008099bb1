#include "pipeline/reply.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "base/text.hpp"

namespace kb {
namespace {

constexpr size_t nowhere = std::string_view::npos;

struct Fence {
  size_t indent;
  std::string_view marks;
  std::string_view info;

  bool is_closed_by(const Fence& other) const {
    return other.info.empty() && other.marks.starts_with(marks) && other.indent < indent + 4;
  }
};

std::optional<Fence> fence_in(std::string_view line) {
  const size_t indent = line.find_first_not_of(' ');
  if (indent == nowhere || (line[indent] != '`' && line[indent] != '~')) return std::nullopt;
  const size_t end = std::min(line.find_first_not_of(line[indent], indent), line.size());
  if (end - indent < 3 || line.find('`', end) != nowhere) return std::nullopt;
  return Fence{indent, line.substr(indent, end - indent), trim(line.substr(end))};
}

bool looks_like_path(std::string_view word) {
  const std::string_view name = word.substr(word.rfind('/') + 1);
  const size_t dot = name.rfind('.');
  if (dot == nowhere) return name == "Makefile";
  const std::string_view extension = name.substr(dot + 1);
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0; };
  // Not "1.5", nor "torch.empty_like".
  return !extension.empty() && extension.size() <= 5 && std::ranges::all_of(extension, is_plain) &&
         std::isalpha(static_cast<unsigned char>(extension.front())) != 0;
}

/// The words of a line, less Markdown's decoration and punctuation.
std::vector<std::string> words_of(std::string_view line) {
  std::string text(line);
  for (const std::string_view wide : {"：", "（", "）", "，", "。", "、"}) {
    for (size_t at = 0; (at = text.find(wide, at)) != nowhere;) {
      text.replace(at, wide.size(), wide.size(), ' ');
    }
  }
  constexpr std::string_view separators = "#*`\"':,()[]=\t\r";
  std::ranges::replace_if(text, [&](char mark) { return separators.find(mark) != nowhere; }, ' ');
  std::vector<std::string> words;
  for (std::string_view word : split(text, ' ')) {
    while (word.ends_with('.')) word.remove_suffix(1);
    if (word.starts_with("./")) word.remove_prefix(2);
    if (!word.empty() && word != "//" && word != "/") words.emplace_back(word);
  }
  return words;
}

/// The one path in a short line, or in a heading or a sentence that leads up to a block.
std::string path_in(std::string_view line, size_t most_words) {
  const std::vector<std::string> words = words_of(line);
  if (words.size() > most_words || std::ranges::count_if(words, looks_like_path) != 1) return {};
  return *std::ranges::find_if(words, looks_like_path);
}

std::string path_in_caption(std::string_view line) {
  line = trim(line);
  const bool leads_up = line.starts_with('#') || line.ends_with(':') || line.ends_with("：");
  std::string path = path_in(line, leads_up ? 12 : 3);
  // A sentence may as well name a function, as in "This replaces torch.add:".
  const bool is_doubtful = words_of(line).size() > 3 && path.find('/') == nowhere &&
                           !path.ends_with(".py") && !path.ends_with(".cpp");
  return is_doubtful ? "" : path;
}

std::string path_in_comment(std::string_view line) {
  line = trim(line);
  const bool is_comment =
      line.starts_with("# ") || line.starts_with("// ") || line.starts_with("/*");
  return is_comment ? path_in(line, 2) : "";
}

ReplyBlock open_block(const Fence& fence, std::string caption) {
  const std::vector<std::string> words = words_of(fence.info);
  std::string path = path_in(fence.info, 4);
  return {.path = path.empty() ? std::move(caption) : std::move(path),
          .language = words.empty() ? "" : to_lower(words.front()),
          .is_closed = false};
}

void add_line(ReplyBlock& block, std::string_view line, size_t indent) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  line.remove_prefix(std::min({indent, line.find_first_not_of(' '), line.size()}));
  if (block.content.empty() && block.path.empty()) block.path = path_in_comment(line);
  block.content.append(line) += '\n';
}

std::string_view without_thinking(std::string_view reply) {
  // Some chat templates put the opening tag into the prompt.
  constexpr std::string_view end_tag = "</think>";
  const size_t end = reply.find(end_tag);
  if (end != nowhere) return reply.substr(end + end_tag.size());
  return trim(reply).starts_with("<think>") ? "" : reply;
}

}  // namespace

std::vector<ReplyBlock> blocks_in_reply(std::string_view reply) {
  std::vector<ReplyBlock> blocks;
  std::optional<Fence> open;
  std::string caption;
  bool caption_is_heading = false;
  for (const std::string_view line : split(without_thinking(reply), '\n')) {
    const std::optional<Fence> fence = fence_in(line);
    if (open && fence && open->is_closed_by(*fence)) {
      blocks.back().is_closed = true;
      open.reset();
    } else if (open) {
      add_line(blocks.back(), line, open->indent);
    } else if (fence) {
      blocks.push_back(open_block(*fence, std::exchange(caption, "")));
      caption_is_heading = false;
      open = fence;
    } else if (const bool is_heading = trim(line).starts_with('#');
               is_heading || (!caption_is_heading && !trim(line).empty())) {
      // A heading holds for the next block even across a paragraph.
      caption = path_in_caption(line);
      caption_is_heading = is_heading && !caption.empty();
    }
  }
  return blocks;
}

std::string file_as_markdown(std::string_view path, std::string_view content) {
  std::string marks = "```";
  while (content.find(marks) != nowhere) marks += '`';
  const size_t dot = path.rfind('.');
  std::string_view language = dot == nowhere ? "" : path.substr(dot + 1);
  if (language == "py") language = "python";
  return fmt::format("### {}\n{}{}\n{}{}{}\n", path, marks, language, content,
                     content.empty() || content.ends_with('\n') ? "" : "\n", marks);
}

std::string_view without_cut_line(std::string_view reply) {
  const size_t last = reply.rfind('\n');
  return last == nowhere ? reply : reply.substr(0, last + 1);
}

std::string join_continuation(std::string_view begun, std::string_view rest) {
  const std::vector<ReplyBlock> before = blocks_in_reply(begun);
  const std::vector<std::string_view> lines = split(rest, '\n');
  const auto fence = std::ranges::find_if(lines, [](auto line) { return !!fence_in(line); });
  // A bare fence is the end of the interrupted block.
  if (before.empty() || before.back().is_closed || fence == lines.end() ||
      fence_in(*fence)->info.empty()) {
    return std::string(begun).append(rest);
  }
  const std::vector<ReplyBlock> after = blocks_in_reply(rest);
  const std::string_view opening = split(trim(before.back().content), '\n').front();
  const bool starts_anew =
      !after.empty() && (trim(after.front().content).starts_with(opening) ||
                         !(after.front().path.empty() || after.front().path == before.back().path));
  if (!starts_anew) {
    const auto skipped = static_cast<size_t>(fence->data() - rest.data()) + fence->size() + 1;
    return std::string(begun).append(rest.substr(std::min(skipped, rest.size())));
  }
  // All before the fence of the interrupted block stays.
  const std::vector<std::string_view> earlier = split(begun, '\n');
  const char* cut = earlier.rbegin()[std::ranges::count(before.back().content, '\n')].data();
  std::string whole(begun.substr(0, static_cast<size_t>(cut - &begun.front())));
  if (!before.back().path.empty()) whole += fmt::format("### {}\n", before.back().path);
  return whole.append(rest);
}

}  // namespace kb
