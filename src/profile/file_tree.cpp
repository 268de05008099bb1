#include "profile/file_tree.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"

namespace kb {
namespace {

// A profile has some hundred files in five levels, and CANN's operators have tens of thousands.
constexpr size_t max_tree_entries = 1'000'000;
constexpr int max_tree_depth = 16;

Descriptor open_unless_link(int directory, const fs::path& name, int flags) {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  return {openat(directory, name.c_str(), flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC), "opening"};
}

[[noreturn]] void refuse_file(const fs::path& file, std::string_view cause) {
  throw BadProfile(fmt::format("{}: {}", file.filename().string(), cause));
}

}  // namespace

FileTree::FileTree(const fs::path& directory) : directory_(directory) {
  try {
    root_ = open_unless_link(AT_FDCWD, directory, O_PATH | O_DIRECTORY);
  } catch (const std::system_error& error) {
    refuse_file(directory, error.code().message());
  }
}

std::vector<fs::path> FileTree::find(const char* pattern) const {
  std::vector<fs::path> files;
  size_t entries = 0;
  try {
    for (fs::recursive_directory_iterator it(directory_), end; it != end; ++it) {
      if (++entries > max_tree_entries) {
        refuse_file(directory_, fmt::format("holds more than {} files", max_tree_entries));
      }
      if (it.depth() == max_tree_depth) it.disable_recursion_pending();
      if (fnmatch(pattern, it->path().filename().c_str(), 0) == 0 &&
          fs::is_regular_file(it->symlink_status())) {
        files.push_back(it->path().lexically_relative(directory_));
      }
    }
  } catch (const fs::filesystem_error& error) {
    refuse_file(directory_, error.code().message());
  }
  std::ranges::sort(files);
  return files;
}

std::string FileTree::read(const fs::path& file) const {
  try {
    // One name at a time: any of them may have become a link since it was listed.
    Descriptor opened = open_unless_link(root_.get(), ".", O_PATH);
    for (const fs::path& name : file.parent_path()) {
      opened = open_unless_link(opened.get(), name, O_PATH | O_DIRECTORY);
    }
    opened = open_unless_link(opened.get(), file.filename(), O_RDONLY);
    struct stat status{};
    if (fstat(opened.get(), &status) != 0) throw_errno("fstat");
    if (!S_ISREG(status.st_mode)) refuse_file(file, "not a regular file");
    if (std::cmp_greater(status.st_size, max_profile_file_bytes)) {
      refuse_file(file,
                  fmt::format("larger than the limit of {} MiB", max_profile_file_bytes >> 20));
    }
    std::string text(status.st_size, '\0');
    for (size_t done = 0; done < text.size();) {
      const ssize_t count = ::read(opened.get(), text.data() + done, text.size() - done);
      if (count < 0) throw_errno("read");
      if (count == 0) refuse_file(file, "shrank while it was read");
      done += count;
    }
    return text;
  } catch (const std::system_error& error) {
    refuse_file(file, error.code().message());
  }
}

}  // namespace kb
