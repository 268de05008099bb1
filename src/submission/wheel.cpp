#include "submission/wheel.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/error.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"
#include "submission/utf8_names.hpp"

namespace kb {
namespace {

constexpr size_t most_wheel_members = 100'000;
constexpr size_t deepest_member = 64;

[[noreturn]] void refuse_wheel(std::string_view reason) {
  throw CaseError(Fault::candidate, "cannot install the wheel: {}", reason);
}

[[noreturn]] void refuse_damaged(archive* reader) {
  const char* reason = archive_error_string(reader);
  refuse_wheel(fmt::format("it is not a whole zip archive ({})", reason ? reason : "damaged"));
}

/// Where a member goes, relative to the site directory.
fs::path place_of(std::string_view member) {
  std::vector<std::string_view> parts = split(member, '/');
  if (parts.size() > deepest_member || std::ranges::any_of(parts, [](std::string_view part) {
        return part.empty() || part == "." || part == "..";
      })) {
    refuse_wheel(fmt::format("'{:.200}' is not a plain path inside it", member));
  }
  const bool library_data = parts.size() > 2 && parts[0].ends_with(".data") &&
                            (parts[1] == "purelib" || parts[1] == "platlib");
  return library_data ? member.substr(parts[0].size() + parts[1].size() + 2) : member;
}

Descriptor create_member(const fs::path& site, const fs::path& place, mode_t mode,
                         size_t& members) {
  try {
    // Long paths would make a few bytes of archive into millions of directories.
    if (fs::create_directories((site / place).parent_path())) {
      members += static_cast<size_t>(std::ranges::count(place.native(), '/'));
    }
    return {open((site / place).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                 (mode & S_IXUSR) != 0 ? 0755 : 0644),
            "cannot unpack the wheel"};
  } catch (const std::system_error& error) {
    for (const std::errc clash : {std::errc::file_exists, std::errc::not_a_directory,
                                  std::errc::is_a_directory, std::errc::filename_too_long}) {
      if (error.code() == clash) {
        refuse_wheel(fmt::format("'{:.200}': {}", place.string(), error.code().message()));
      }
    }
    throw;
  }
}

void unpack_wheel(std::string_view wheel, const fs::path& site, uint64_t most_bytes) {
  const Utf8Names utf8_names;
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_seekable(reader.get());
  if (archive_read_open_memory(reader.get(), wheel.data(), wheel.size()) != ARCHIVE_OK) {
    refuse_damaged(reader.get());
  }
  bool has_package = false;
  std::string first_file;
  uint64_t written = 0;
  std::array<std::byte, 1 << 16> block;
  for (size_t members = 0;; ++members) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader.get(), &entry);
    if (status == ARCHIVE_EOF) break;
    if (status < ARCHIVE_WARN) refuse_damaged(reader.get());
    if (members >= most_wheel_members) refuse_wheel("it holds too many files");
    if (archive_entry_filetype(entry) == AE_IFDIR) continue;
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr) refuse_wheel("a file's name cannot be written in this locale");
    if (archive_entry_filetype(entry) != AE_IFREG) {
      refuse_wheel(fmt::format("'{:.200}' is a link or a special file", name));
    }

    const fs::path place = place_of(name);
    if (first_file.empty()) first_file = place;
    has_package |= place.native().starts_with("cann_bench/") ||
                   (place.native().starts_with("cann_bench.") && !place.has_parent_path());
    const Descriptor file = create_member(site, place, archive_entry_mode(entry), members);
    while (const la_ssize_t count = archive_read_data(reader.get(), block.data(), block.size())) {
      if (count < 0) refuse_damaged(reader.get());
      written += static_cast<uint64_t>(count);
      if (written > most_bytes)
        refuse_wheel(fmt::format("it expands past {} MiB", most_bytes >> 20));
      write_all(file.get(), std::span(block).first(static_cast<size_t>(count)));
    }
  }
  if (!has_package) {
    refuse_wheel(
        fmt::format("it holds no package named cann_bench at its top; its first file is '{:.200}'",
                    first_file));
  }
}

}  // namespace

void install_wheel(std::string_view wheel, const fs::path& site, uint64_t most_bytes) {
  try {
    unpack_wheel(wheel, site, most_bytes);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot unpack the wheel into " + site.string());
  }
}

}  // namespace kb
