#include "submission/source.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "submission/layout_hint.hpp"
#include "submission/run_package.hpp"

namespace kb {
namespace {

constexpr size_t most_source_files = 200'000;
constexpr uint64_t most_source_bytes = uint64_t{4} << 30;

bool leads_outside(const fs::path& link, const fs::path& root) {
  // What a dangling link will lead to one day is unknown.
  std::error_code dangling;
  const fs::path target = fs::canonical(link, dangling).lexically_relative(root);
  return fs::read_symlink(link).is_absolute() || target.empty() || *target.begin() == "..";
}

[[noreturn]] void refuse_unreadable(const fs::path& directory, const std::system_error& error) {
  throw InputError("{}: the submission cannot be read: {}", directory.string(), error.what());
}

}  // namespace

bool is_leftover(const fs::path& relative) {
  const fs::path name = relative.filename();
  if (name == ".git" || name == "__pycache__") return true;
  return !relative.has_parent_path() &&
         (name == "build" || name == "dist" || name.native().starts_with("_compile.log") ||
          name.extension() == ".egg-info");
}

std::vector<fs::path> find_wheels(const fs::path& directory) {
  std::vector<fs::path> named;
  std::vector<fs::path> others;
  std::error_code unreadable;
  if (!fs::is_directory(fs::symlink_status(directory / "dist", unreadable))) return named;
  for (const auto& item : fs::directory_iterator(directory / "dist", unreadable)) {
    if (item.path().extension() != ".whl" || !fs::is_regular_file(item.symlink_status())) continue;
    (item.path().filename().native().starts_with("cann_bench") ? named : others).push_back(item);
  }
  std::vector<fs::path>& wheels = named.empty() ? others : named;
  std::ranges::sort(wheels);
  return wheels;
}

Source::Source(const fs::path& directory, const std::vector<fs::path>& foreign) try {
  directory_ = fs::canonical(directory);
  if (!is_package(directory_)) throw InputError("{}", explain_bad_layout(directory));
  has_build_script_ = fs::is_regular_file(directory_ / "build.sh");
  if (has_build_script_) {
    list_files(directory_, foreign);
  } else {
    for (const fs::path& wheel : find_wheels(directory_)) {
      files_.push_back(wheel.lexically_relative(directory_));
    }
    if (const fs::path package = find_run_package(directory_); !package.empty()) {
      files_.push_back(package.lexically_relative(directory_));
    }
  }
  digest_files();
} catch (const std::system_error& error) {
  refuse_unreadable(directory, error);
}

Source Source::loose(const fs::path& directory, const std::vector<fs::path>& foreign,
                     const std::optional<std::vector<fs::path>>& parts) try {
  Source source;
  source.is_loose_ = true;
  source.digest_.add("loose");
  source.directory_ = fs::canonical(directory);
  if (!parts) source.list_files(source.directory_, foreign);
  for (const fs::path& part : parts.value_or(std::vector<fs::path>())) {
    const fs::file_status status = fs::symlink_status(source.directory_ / part);
    if (!fs::exists(status) || fs::is_other(status)) continue;
    source.files_.push_back(part);
    if (fs::is_directory(status)) source.list_files(source.directory_ / part, foreign);
  }
  source.digest_files();
  return source;
} catch (const std::system_error& error) {
  refuse_unreadable(directory, error);
}

bool Source::is_package(const fs::path& directory) {
  std::error_code unreadable;
  return fs::is_regular_file(directory / "build.sh", unreadable) || !find_wheels(directory).empty();
}

void Source::digest_files() {
  std::ranges::sort(files_);
  files_.erase(std::ranges::unique(files_).begin(), files_.end());
  for (const fs::path& file : files_) {
    const fs::path path = directory_ / file;
    const fs::file_status status = fs::symlink_status(path);
    digest_.add(file.native()).add(static_cast<int64_t>(status.type()));
    if (fs::is_symlink(status)) {
      digest_.add(fs::read_symlink(path).native());
      if (leads_outside(path, directory_)) self_contained_ = false;
    } else if (fs::is_regular_file(status)) {
      digest_.add(static_cast<int64_t>(status.permissions() & fs::perms::owner_exec))
          .add_file(path);
    }
  }
}

void Source::list_files(const fs::path& top, const std::vector<fs::path>& foreign) {
  for (fs::recursive_directory_iterator item(top), end; item != end; ++item) {
    const fs::path relative = item->path().lexically_relative(directory_);
    const fs::file_status status = item->symlink_status();
    if (is_leftover(relative) || std::ranges::count(foreign, item->path()) > 0 ||
        fs::is_other(status)) {
      item.disable_recursion_pending();
      continue;
    }
    files_.push_back(relative);
    if (fs::is_regular_file(status)) bytes_ += item->file_size();
    if (files_.size() > most_source_files || bytes_ > most_source_bytes) {
      throw InputError("{}: a submission may hold at most {} files and {} GiB", directory_.string(),
                       most_source_files, most_source_bytes >> 30);
    }
  }
}

void Source::copy_to(const fs::path& destination) const {
  fs::create_directories(destination);
  for (const fs::path& file : files_) {
    const fs::path from = directory_ / file;
    const fs::file_status status = fs::symlink_status(from);
    fs::create_directories(destination / file.parent_path());
    if (fs::is_symlink(status)) {
      fs::copy_symlink(from, destination / file);
    } else if (fs::is_directory(status)) {
      fs::create_directory(destination / file);
    } else {
      fs::copy_file(from, destination / file);
      fs::permissions(destination / file, fs::perms::owner_write, fs::perm_options::add);
    }
  }
}

std::vector<std::string> Source::operator_directories() const {
  std::vector<std::string> names;
  for (const fs::path& file : files_) {
    const std::string name = file.filename();
    if (file.parent_path() == "csrc/ops" && fs::is_directory(directory_ / file) &&
        !name.starts_with('.') && !name.starts_with('_')) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace kb
