#include "pipeline/templates.hpp"

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "suite/document.hpp"

namespace kb {
namespace {

/// Calls `replace` with each name between double braces. Other text there stays, as C++ has it.
std::string map_placeholders(std::string_view text,
                             const std::function<std::string(const std::string&)>& replace) {
  std::string result;
  for (size_t open = 0; (open = text.find("{{")) != std::string_view::npos;) {
    const size_t close = text.find("}}", open);
    if (close == std::string_view::npos) break;
    const std::string name = to_lower(trim(text.substr(open + 2, close - open - 2)));
    if (name.empty() ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) {
      result += text.substr(0, open + 1);
      text.remove_prefix(open + 1);
    } else {
      result.append(text.substr(0, open)) += replace(name);
      text.remove_prefix(close + 2);
    }
  }
  return result.append(text);
}

/// Those of every prompt, and those that the built-in version of this one has.
std::vector<std::string> placeholders_for(std::string_view builtin) {
  std::vector<std::string> known{"operator", "function", "schema", "language", "hardware"};
  map_placeholders(builtin, [&](const std::string& name) {
    if (std::ranges::count(known, name) == 0) known.push_back(name);
    return name;
  });
  return known;
}

/// Neither bash nor a model should get an editor's other ones.
std::string with_unix_line_ends(std::string text) {
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::erase(text, '\r');
  return text;
}

void override_template(const FileSet& builtin, const std::string& path, SubmittedFile file,
                       FileSet& templates) {
  const std::vector<std::string_view> parts = split(path, '/');
  const bool is_source =
      parts.size() > 2 && !files_below(builtin, fmt::format("{}/{}", parts[0], parts[1])).empty();
  if (is_source && trim(file.content).empty()) {
    templates.erase(path);
    return;
  }
  if (!is_source && !builtin.contains(path)) {
    std::vector<std::string> names;
    for (const auto& entry : builtin) names.push_back(entry.first);
    throw InputError("no template has this name; the nearest is {}",
                     nearest(path, names, 1).front());
  }
  if (path == "prompt.md" && trim(file.content).empty()) throw InputError("it is empty");
  if (!is_source) check_placeholders(file.content, placeholders_for(builtin.at(path).content));
  templates[path] = std::move(file);
}

}  // namespace

std::string fill_placeholders(std::string_view text, const Placeholders& values) {
  return map_placeholders(text, [&](const std::string& name) {
    const auto found = values.find(name);
    if (found == values.end())
      throw InputError("a template has the unknown placeholder {{{{{}}}}}", name);
    return found->second;
  });
}

void check_placeholders(std::string_view text, const std::vector<std::string>& known) {
  map_placeholders(text, [&](const std::string& name) {
    if (std::ranges::count(known, name) > 0) return name;
    throw InputError("unknown placeholder {{{{{}}}}}; known here: {}", name, join(known));
  });
}

FileSet builtin_templates() {
  return {
#include "pipeline_templates.inc"
  };
}

FileSet templates_with_overrides(const fs::path& directory) {
  const FileSet builtin = builtin_templates();
  FileSet templates = builtin;
  if (directory.empty()) return templates;
  if (!fs::is_directory(directory)) {
    throw InputError("{}: no such directory of templates", directory.string());
  }
  for (const auto& [path, file] : read_file_set(directory)) {
    // What editors and file managers leave.
    if (fs::path(path).filename().native().starts_with('.') || path.ends_with('~')) continue;
    std::string text = with_unix_line_ends(read_document(directory / path));
    try {
      override_template(builtin, path, {std::move(text), file.is_executable}, templates);
    } catch (const InputError& error) {
      throw InputError("{}: {}", (directory / path).string(), error.what());
    }
  }
  return templates;
}

FileSet files_below(const FileSet& files, const std::string& directory) {
  FileSet below;
  for (const auto& [path, file] : files) {
    if (path.starts_with(directory + "/")) below[path.substr(directory.size() + 1)] = file;
  }
  return below;
}

}  // namespace kb
