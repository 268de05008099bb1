#include "pipeline/prompt.hpp"

#include <algorithm>

#include "pipeline/reply.hpp"
#include "report/escape.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr size_t longest_task_file = 40'000;
constexpr size_t most_cases_listed = 100;
constexpr size_t most_source_bytes_shown = 150'000;
constexpr size_t most_omitted_names = 100;

std::string range_text(const ValueRange& range) {
  if (const auto* interval = std::get_if<Interval>(&range)) {
    return fmt::format("[{}, {}]", static_cast<double>(interval->low),
                       static_cast<double>(interval->high));
  }
  return std::holds_alternative<NormalRange>(range) ? "normal" : "default";
}

std::string list_public_cases(const std::vector<CaseSpec>& cases) {
  std::vector<std::string> lines;
  for (const CaseSpec& spec : cases) {
    if (!spec.error.empty() || spec.hidden) continue;
    if (lines.size() == most_cases_listed) {
      lines.emplace_back("- and more");
      break;
    }
    std::vector<std::string> ranges;
    for (const InputSpec& input : spec.inputs) {
      for (const TensorRecipe& tensor : input.tensors) ranges.push_back(range_text(tensor.range));
    }
    std::vector<std::string> parts{describe_inputs(spec), describe_attrs(spec),
                                   ranges.empty() ? "" : "values " + join(ranges)};
    std::erase(parts, "");
    lines.push_back(fmt::format(
        "- case {}: {}", spec.number,
        parts.empty() ? "as the reference has it" : shortened(join(parts, "; "), 1000)));
  }
  return join(lines, "\n");
}

std::string quote_task_files(const FileSet& files) {
  std::vector<std::string> quoted;
  for (const auto& [name, file] : files) {
    // The list of cases says the same in a tenth of the tokens.
    if (name == "cases.yaml") continue;
    quoted.push_back(
        fmt::format("The task's `{}`:\n{}", name,
                    trim(markdown_block(trim(shortened(file.content, longest_task_file))))));
  }
  return join(quoted, "\n\n");
}

std::string quote_sources(const FileSet& files) {
  std::string text;
  for (const auto& [path, file] : files) text += file_as_markdown(path, file.content) + "\n";
  return std::string(trim(text));
}

}  // namespace

PromptWriter::PromptWriter(const FileSet& templates, const Assignment& assignment,
                           const std::string& hardware, bool for_agent)
    : templates_(templates),
      assignment_(assignment),
      common_{{"operator", assignment.task.spec.name},
              {"function", assignment.task.spec.function_name},
              {"schema", assignment.task.spec.schema},
              {"language", assignment.target->language},
              {"hardware", hardware}},
      for_agent_(for_agent) {}

std::string PromptWriter::render(const std::string& name, Placeholders values) const {
  values.insert(common_.begin(), common_.end());
  return std::string(trim(fill_placeholders(templates_.at(name).content, values)));
}

std::string PromptWriter::layout() const {
  if (assignment_.is_model) return text("ai_op.md");
  if (assignment_.optimises) return text("optimise.md");
  const std::string& target = assignment_.target->name;
  FileSet helpers = assignment_.given;
  // The build's own files lie at the top.
  std::erase_if(helpers,
                [](const auto& file) { return file.first.find('/') == std::string::npos; });
  return render(target + ".md",
                {{"helpers", quote_sources(helpers)},
                 {"example", quote_sources(files_below(templates_, target + "/example"))}});
}

std::string PromptWriter::shown_files(const FileSet& current) const {
  if (for_agent_) return "Its files are in your working directory.";
  // The author's own first, then the operator's, then what all operators share.
  enum Rank { own, of_operator, shared, left_out };
  std::vector<std::pair<Rank, std::string>> ranked;
  for (const auto& [path, file] : current) {
    const auto given = assignment_.given.find(path);
    const std::vector<std::string_view> parts = split(path, '/');
    Rank rank = given != assignment_.given.end() && given->second == file ? shared : own;
    if (rank == shared && !assignment_.optimises) continue;
    if (rank == shared && parts.size() > 3 && path.starts_with("csrc/ops/")) {
      rank = is_named(assignment_.task.spec, parts[2]) ? of_operator : left_out;
    }
    // Hidden files, such as .env, are no sources and may hold the user's secrets.
    if (rank != own && (path.starts_with('.') || path.find("/.") != std::string::npos)) continue;
    ranked.emplace_back(file.content.find('\0') == std::string::npos ? rank : left_out, path);
  }
  std::ranges::sort(ranked);
  std::string shown;
  std::vector<std::string> omitted;
  for (const auto& [rank, path] : ranked) {
    const std::string& content = current.at(path).content;
    if (rank != left_out && shown.size() + content.size() <= most_source_bytes_shown) {
      shown += file_as_markdown(path, content) + "\n";
    } else if (omitted.size() < most_omitted_names) {
      omitted.push_back(path);
    }
  }
  if (!omitted.empty()) shown += "Also there, and not shown: " + join(omitted);
  return shown.empty() ? "It has no file of yours yet." : std::string(trim(shown));
}

std::string PromptWriter::prompt(const FileSet& current, const std::string& results) const {
  const std::string feedback =
      results.empty() ? ""
                      : render("feedback.md", {{"files", shown_files(current)},
                                               {"results", std::string(trim(results))}});
  return render("prompt.md", {{"task_files", quote_task_files(assignment_.task_files)},
                              {"cases", list_public_cases(assignment_.task.cases)},
                              {"rules", text("rules.md")},
                              {"layout", layout()},
                              {"feedback", feedback},
                              {"delivery", text(for_agent_ ? "agent.md" : "chat.md")}}) +
         "\n";
}

}  // namespace kb
