#pragma once

#include <map>
#include <string>

#include "pipeline/file_set.hpp"

namespace kb {

using Placeholders = std::map<std::string, std::string>;

/// Replaces each `{{name}}` once, so a value is never searched for more.
std::string fill_placeholders(std::string_view text, const Placeholders& values);

/// Throws InputError if `text` has a placeholder that is not `known`.
void check_placeholders(std::string_view text, const std::vector<std::string>& known);

/// The prompts (`*.md`), and each target's `scaffold/` and `example/`, by path.
FileSet builtin_templates();

/// The built-in ones with those of a user's directory in their place. There, an empty file takes
/// one of a scaffold or an example away. Throws InputError for an unknown file or placeholder.
FileSet templates_with_overrides(const fs::path& directory);

/// The files below `directory` of `files`, by their paths from there.
FileSet files_below(const FileSet& files, const std::string& directory);

}  // namespace kb
