#include "service/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "service/refusal.hpp"
#include "submission/utf8_names.hpp"

namespace kb {
namespace {

constexpr size_t longest_archive_path = 1024;
constexpr size_t longest_archive_name = 255;
constexpr int most_wrappings = 8;

using ArchiveHandle = std::unique_ptr<archive, int (*)(archive*)>;

/// Without empty and "." parts; empty for the root itself.
std::string plain_path(std::string_view name) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(name, '/')) {
    if (part == ".." || name.starts_with('/')) {
      throw RequestRefused(http_unusable, "'{:.200}' lies outside the archive's root", name);
    }
    if (part.size() > longest_archive_name || name.size() > longest_archive_path) {
      throw RequestRefused(http_unusable, "the name '{:.200}' is too long", name);
    }
    if (!part.empty() && part != ".") parts.emplace_back(part);
  }
  return join(parts, "/");
}

/// What macOS and Windows add to an archive, beside the real files.
bool is_litter(std::string_view path) {
  const std::vector<std::string_view> parts = split(path, '/');
  const std::string name = to_lower(parts.back());
  return std::ranges::count(parts, "__MACOSX") > 0 || name.starts_with("._") ||
         name == ".ds_store" || name == "thumbs.db" || name == "desktop.ini";
}

class ArchiveReader {
 public:
  ArchiveReader(std::string_view bytes, const ArchiveRules& rules) : rules_(rules) {
    if (bytes.empty()) throw RequestRefused(http_unusable, "the archive is empty");
    // Only the seekable reader sees a zip's directory, which is where links are marked.
    for (const auto enable :
         {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
          archive_read_support_filter_gzip, archive_read_support_filter_xz,
          archive_read_support_filter_bzip2, archive_read_support_filter_zstd}) {
      enable(reader_.get());
    }
    if (archive_read_open_memory(reader_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
      damaged("; curl sends a file with -F archive=@FILE or --data-binary @FILE");
    }
  }

  /// Moves to the next file or directory. False at the end.
  bool next() {
    const int status = archive_read_next_header(reader_.get(), &entry_);
    if (status == ARCHIVE_EOF) return false;
    if (status < ARCHIVE_WARN) damaged();
    const char* name = archive_entry_pathname(entry_);
    if (name == nullptr) throw RequestRefused(http_unusable, "a file's name cannot be read");
    if (archive_entry_hardlink(entry_) != nullptr ||
        (!is_directory() && archive_entry_filetype(entry_) != AE_IFREG)) {
      throw RequestRefused(http_unusable, "'{:.200}' is a link or a special file", name);
    }
    path_ = name;
    // Some tools on Windows write these, which libarchive mends only in names that are UTF-8.
    if (archive_format(reader_.get()) == ARCHIVE_FORMAT_ZIP &&
        path_.find('/') == std::string::npos) {
      std::ranges::replace(path_, '\\', '/');
    }
    path_ = plain_path(path_);
    require_few(++entries_);
    return true;
  }

  const std::string& path() const { return path_; }
  bool is_directory() const { return archive_entry_filetype(entry_) == AE_IFDIR; }
  bool is_executable() const { return (archive_entry_mode(entry_) & S_IXUSR) != 0; }

  /// Counts the bytes that come out, since a header may lie. A negative `fd` discards them.
  void copy_to(int fd) {
    while (const la_ssize_t count =
               archive_read_data(reader_.get(), block_.data(), block_.size())) {
      if (count < 0) damaged();
      expanded_ += static_cast<uint64_t>(count);
      if (expanded_ > rules_.expanded_bytes) too_large();
      if (fd >= 0) write_all(fd, std::span(block_).first(static_cast<size_t>(count)));
    }
    // Headers can be made to expand as well as content can.
    if (std::cmp_greater(archive_filter_bytes(reader_.get(), 0), rules_.expanded_bytes))
      too_large();
  }

  void require_few(size_t files) const {
    if (files <= rules_.files) return;
    throw RequestRefused(http_too_large, "the archive holds more than {} files", rules_.files);
  }

 private:
  [[noreturn]] void damaged(std::string_view advice = "") const {
    const char* reason = archive_error_string(reader_.get());
    throw RequestRefused(http_unusable, "this is not a whole zip or tar archive: {:.200}{}",
                         reason != nullptr ? reason : "it is damaged", advice);
  }

  [[noreturn]] void too_large() const {
    throw RequestRefused(http_too_large, "the archive expands to more than {:g} MB",
                         static_cast<double>(rules_.expanded_bytes) / 1e6);
  }

  Utf8Names utf8_names_;
  ArchiveRules rules_;
  ArchiveHandle reader_{archive_read_new(), archive_read_free};
  archive_entry* entry_ = nullptr;
  std::string path_;
  size_t entries_ = 0;
  uint64_t expanded_ = 0;
  std::array<std::byte, 1 << 16> block_{};
};

/// Whether each path is a directory.
using ArchiveListing = std::map<std::string, bool>;

ArchiveListing list_archive(std::string_view bytes, const ArchiveRules& rules) {
  ArchiveListing listing;
  const auto add = [&](const std::string& path, bool is_directory) {
    const auto [known, is_new] = listing.emplace(path, is_directory);
    if (is_new || (is_directory && known->second)) return;
    throw RequestRefused(http_unusable, "the archive holds '{:.200}' twice", path);
  };
  for (ArchiveReader reader(bytes, rules); reader.next(); reader.copy_to(-1)) {
    const std::string& path = reader.path();
    if (path.empty() || is_litter(path)) continue;
    for (size_t end = path.find('/'); end != std::string::npos; end = path.find('/', end + 1)) {
      add(path.substr(0, end), true);
    }
    add(path, reader.is_directory());
    reader.require_few(listing.size());
  }
  return listing;
}

/// The names directly in `root`, those of directories with their slash.
std::vector<std::string> names_in(const ArchiveListing& listing, const std::string& root) {
  std::vector<std::string> names;
  for (const auto& [path, is_directory] : listing) {
    if (!path.starts_with(root) || path.find('/', root.size()) != std::string::npos) continue;
    names.push_back(path.substr(root.size()) + (is_directory ? "/" : ""));
  }
  return names;
}

bool has_submission(const ArchiveListing& listing, const std::string& root) {
  return std::ranges::count(names_in(listing, root), "build.sh") > 0 ||
         std::ranges::any_of(names_in(listing, root + "dist/"),
                             [](const std::string& name) { return name.ends_with(".whl"); });
}

/// Looks through directories that only wrap another, with at most a note beside it.
std::optional<std::string> package_root(const ArchiveListing& listing, const std::string& root,
                                        int depth) {
  if (has_submission(listing, root)) return root;
  std::vector<std::string> directories = names_in(listing, root);
  std::erase_if(directories, [](const std::string& name) { return !name.ends_with('/'); });
  if (directories.size() != 1 || depth == most_wrappings) return std::nullopt;
  return package_root(listing, root + directories.front(), depth + 1);
}

[[noreturn]] void refuse_as_no_package(const ArchiveListing& listing) {
  constexpr size_t most_names_shown = 8;
  std::vector<std::string> names = names_in(listing, "");
  const std::string top = names.size() == 1 && names.front().ends_with('/') ? names.front() : "";
  if (!top.empty()) names = names_in(listing, top);
  if (names.size() > most_names_shown) {
    names.resize(most_names_shown);
    names.emplace_back("...");
  }
  throw RequestRefused(http_unusable,
                       "the archive needs a build.sh or a dist/cann_bench*.whl, at its top or in "
                       "its only directory; {} holds {}",
                       top.empty() ? "it" : top, names.empty() ? "nothing" : join(names));
}

/// Empty or a directory with its slash; nothing for a bare wheel.
std::optional<std::string> submission_root(const ArchiveListing& listing,
                                           const ArchiveRules& rules) {
  if (listing.empty()) throw RequestRefused(http_unusable, "the archive holds no file");
  const std::vector<std::string> tops = names_in(listing, "");
  std::optional<std::string> package = package_root(listing, "", 0);
  // Where loose files make a submission, one that lies beside a directory is no mere note.
  if (package && (rules.needs_package || package->empty() || tops.size() == 1)) return package;
  const auto is_wheel_data = [](const std::string& top) { return top.ends_with(".dist-info/"); };
  if (std::ranges::any_of(tops, is_wheel_data)) return std::nullopt;
  if (rules.needs_package) refuse_as_no_package(listing);
  const std::string& top = tops.front();
  const bool wraps = tops.size() == 1 && top.ends_with('/') &&
                     !rules.suite_directories.contains(top.substr(0, top.size() - 1));
  return wraps ? top : "";
}

}  // namespace

void check_archive(std::string_view bytes, const ArchiveRules& rules) {
  submission_root(list_archive(bytes, rules), rules);
}

void unpack_archive(std::string_view bytes, const ArchiveRules& rules,
                    const fs::path& destination) {
  const std::optional<std::string> root = submission_root(list_archive(bytes, rules), rules);
  if (!root) {
    write_file(destination / "dist/cann_bench-0-py3-none-any.whl", bytes);
    return;
  }
  for (ArchiveReader reader(bytes, rules); reader.next();) {
    const std::string& path = reader.path();
    if (path.empty() || !path.starts_with(*root) || is_litter(path)) continue;
    const fs::path place = destination / path.substr(root->size());
    fs::create_directories(reader.is_directory() ? place : place.parent_path());
    if (reader.is_directory()) continue;
    const Descriptor file(open(place.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               reader.is_executable() ? 0755 : 0644),
                          "cannot create " + place.string());
    reader.copy_to(file.get());
  }
}

std::string pack_archive(const fs::path& directory) {
  const Utf8Names utf8_names;
  std::string bytes;
  const ArchiveHandle writer(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status >= ARCHIVE_WARN) return;
    throw InputError("cannot pack the submission: {}", archive_error_string(writer.get()));
  };
  check(archive_write_set_format_gnutar(writer.get()));
  check(archive_write_add_filter_zstd(writer.get()));
  check(archive_write_set_bytes_in_last_block(writer.get(), 1));
  const auto append = [](archive*, void* to, const void* from, size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(from), size);
    return static_cast<la_ssize_t>(size);
  };
  check(archive_write_open(writer.get(), &bytes, nullptr, append, nullptr));

  const fs::path root = fs::canonical(directory);
  for (const auto& item :
       fs::recursive_directory_iterator(root, fs::directory_options::follow_directory_symlink)) {
    const fs::path name = item.path().lexically_relative(root);
    std::error_code dangling;
    const fs::path real = fs::canonical(item, dangling);
    if (dangling || !is_within(real, root) ||
        is_within(fs::canonical(item.path().parent_path()), real)) {
      throw InputError("{}: this link leads outside the submission, nowhere or in a circle",
                       name.string());
    }
    const std::string content = item.is_directory() ? "" : read_file(real);
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), ("submission" / name).c_str());
    archive_entry_set_filetype(entry.get(), item.is_directory() ? AE_IFDIR : AE_IFREG);
    archive_entry_set_perm(entry.get(), static_cast<mode_t>(item.status().permissions()));
    archive_entry_set_size(entry.get(), std::ssize(content));
    check(archive_write_header(writer.get(), entry.get()));
    check(archive_write_data(writer.get(), content.data(), content.size()));
  }
  check(archive_write_close(writer.get()));
  return bytes;
}

}  // namespace kb
