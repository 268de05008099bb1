#include "pipeline/converter.hpp"

#include <algorithm>
#include <set>

#include "pipeline/reply.hpp"

namespace kb {
namespace {

bool is_among(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Where a block without a path belongs, if only one place makes sense.
std::string usual_path(const ReplyBlock& block, const Assignment& assignment) {
  if (assignment.optimises && !assignment.is_model) return {};
  if (is_among(block.language, {"python", "py", "python3"})) return assignment.entry_file();
  if (is_among(block.language, {"cpp", "c++", "cc", "cxx"}) && assignment.target->name == "cpu" &&
      !assignment.is_model) {
    return assignment.operator_directory() + "/kernel.cpp";
  }
  return {};
}

/// Beside named blocks the others are illustrations, unless the entry file would be missing.
void name_blocks(std::vector<ReplyBlock>& blocks, const Assignment& assignment,
                 const FileSet& current) {
  std::set<std::string> named;
  for (const ReplyBlock& block : blocks) {
    if (!block.path.empty()) named.insert(block.path);
  }
  // The longest, since a usage example often follows the code.
  std::map<std::string, ReplyBlock*> chosen;
  for (ReplyBlock& block : blocks) {
    const std::string path = block.path.empty() ? usual_path(block, assignment) : "";
    const bool is_needed =
        path == assignment.entry_file() && !named.contains(path) && !current.contains(path);
    if (path.empty() || !(named.empty() || is_needed)) continue;
    ReplyBlock*& best = chosen[path];
    if (best == nullptr || block.content.size() >= best->content.size()) best = &block;
  }
  for (const auto& [path, block] : chosen) block->path = path;
}

/// The file that `path` would have to lie in, or that would have to lie in it.
std::string clashing_file(const FileSet& files, const std::string& path) {
  const auto clash = std::ranges::find_if(files, [&](const auto& file) {
    return file.first.starts_with(path + "/") || path.starts_with(file.first + "/");
  });
  return clash == files.end() ? "" : clash->first;
}

void apply_block(const ReplyBlock& block, Draft& draft) {
  const std::string problem = problem_with_path(block.path);
  if (!problem.empty()) {
    draft.problems.push_back(fmt::format("'{:.200}' {}", block.path, problem));
  } else if (!block.is_closed) {
    draft.problems.push_back(fmt::format("the code block of {} is never closed", block.path));
  } else if (const std::string clash = clashing_file(draft.files, block.path); !clash.empty()) {
    draft.problems.push_back(fmt::format("{} and {} cannot both be files", block.path, clash));
  } else if (trim(block.content).empty() && draft.files.contains(block.path)) {
    draft.files.erase(block.path);
  } else {
    draft.files[block.path].content = block.content;
  }
}

}  // namespace

Draft convert_reply(std::string_view reply, const Assignment& assignment, FileSet current) {
  constexpr size_t most_blocks = 500;
  std::vector<ReplyBlock> blocks = blocks_in_reply(reply);
  name_blocks(blocks, assignment, current);
  const size_t all_blocks = blocks.size();
  std::erase_if(blocks, [](const ReplyBlock& block) { return block.path.empty(); });
  Draft draft{std::move(current)};
  if (blocks.size() > most_blocks) {
    draft.problems.push_back(fmt::format("the reply has more than {} files", most_blocks));
    return draft;
  }
  if (blocks.empty()) {
    draft.problems.emplace_back(trim(reply).empty() ? "the reply is empty"
                                : all_blocks == 0
                                    ? "the reply has no fenced code block"
                                    : "no code block has a line `### <path>` before it");
  }
  for (const ReplyBlock& block : blocks) apply_block(block, draft);
  return draft;
}

std::vector<std::string> layout_problems(const FileSet& files, const Assignment& assignment) {
  std::vector<std::string> problems;
  const std::string entry = assignment.entry_file();
  if (!assignment.is_model && !files.contains("build.sh"))
    problems.emplace_back("build.sh is missing");
  // A submission to optimise has a layout of its own.
  if (assignment.optimises && !assignment.is_model) return problems;

  if (!files.contains(entry)) {
    problems.push_back(entry + " is missing");
  } else if (assignment.is_model && files.at(entry).content.find("ModelNew") == std::string::npos) {
    problems.emplace_back("ai_op.py defines no class ModelNew");
  }
  if (assignment.is_model) return problems;
  const bool has_kernel = std::ranges::any_of(files, [](const auto& file) {
    return file.first.starts_with("csrc/ops/") && file.first.ends_with(".cpp");
  });
  if (assignment.target->is_compiled && !has_kernel) {
    problems.push_back(
        fmt::format("there is no .cpp file in {}/", assignment.operator_directory()));
  }
  return problems;
}

}  // namespace kb
