#include "base/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>
#include <vector>

#include "base/error.hpp"

namespace kb {
namespace {

std::string temporary_name(uint32_t number) {
  return fmt::format("kernel-bench-{:08x}.scratch", number);
}

bool is_temporary_name(const std::string& name) {
  const char* digits = name.c_str() + (name.rfind('-') + 1);
  return name == temporary_name(static_cast<uint32_t>(std::strtoul(digits, nullptr, 16)));
}

/// A short name for an open file, however long its real one is.
std::string name_of_descriptor(const Descriptor& file) {
  return fmt::format("/proc/self/fd/{}", file.get());
}

struct stat status_of_descriptor(const Descriptor& file) {
  struct stat status{};
  if (fstat(file.get(), &status) != 0) throw_errno("cannot inspect a file");
  return status;
}

/// Follows no link, and gives the owner back all rights.
Descriptor enter_directory(int parent, const std::string& name) {
  Descriptor directory(openat(parent, name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC),
                       "cannot enter a directory");
  if ((status_of_descriptor(directory).st_mode & S_IRWXU) != S_IRWXU) {
    chmod(name_of_descriptor(directory).c_str(), S_IRWXU);
  }
  return directory;
}

struct EmptiedLevel {
  ino_t inode = 0;
  std::vector<std::string> subdirectories;
};

EmptiedLevel unlink_files_in(const Descriptor& directory) {
  EmptiedLevel level{status_of_descriptor(directory).st_ino};
  for (const auto& item : fs::directory_iterator(name_of_descriptor(directory))) {
    if (unlink(item.path().c_str()) != 0 && errno == EISDIR) {
      level.subdirectories.push_back(item.path().filename());
    }
  }
  return level;
}

/// fs::remove_all() needs a descriptor for each level, and stops at a directory it cannot read.
void remove_tree(const fs::path& root) {
  Descriptor here = enter_directory(AT_FDCWD, root);
  std::vector<EmptiedLevel> levels{unlink_files_in(here)};
  while (levels.size() > 1 || !levels.back().subdirectories.empty()) {
    if (!levels.back().subdirectories.empty()) {
      here = enter_directory(here.get(), levels.back().subdirectories.back());
      levels.push_back(unlink_files_in(here));
      continue;
    }
    levels.pop_back();
    here = {openat(here.get(), "..", O_PATH | O_CLOEXEC), "cannot leave a directory"};
    // Had the directory been moved meanwhile, the way up would lead out of the tree.
    if (status_of_descriptor(here).st_ino != levels.back().inode) return;
    unlinkat(here.get(), levels.back().subdirectories.back().c_str(), AT_REMOVEDIR);
    levels.back().subdirectories.pop_back();
  }
  rmdir(root.c_str());
}

void remove_if_abandoned(const fs::path& path) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || status.st_uid != geteuid()) return;
  const Descriptor lock(openat(enter_directory(AT_FDCWD, path).get(), ".", O_RDONLY | O_CLOEXEC),
                        "cannot open a directory");
  if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) remove_tree(path);
}

}  // namespace

Descriptor::Descriptor(int fd, std::string_view action) : fd_(fd) {
  if (fd < 0) throw_errno(action);
}

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

TemporaryDirectory::TemporaryDirectory(const fs::path& parent) {
  const std::string action = "cannot create a directory in " + parent.string();
  // Until it is locked, another run may sweep it away.
  for (;;) {
    path_ = fs::absolute(parent) / temporary_name(std::random_device{}());
    if (mkdir(path_.c_str(), S_IRWXU) != 0) {
      if (errno == EEXIST) continue;
      throw_errno(action);
    }
    const int fd = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0 && errno == ENOENT) continue;
    lock_ = {fd, action};
    TEMP_FAILURE_RETRY(flock(fd, LOCK_SH));
    if (fs::exists(path_)) return;
  }
}

TemporaryDirectory::~TemporaryDirectory() {
  try {
    remove_tree(path_);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a later sweep tries again.
  }
}

void TemporaryDirectory::sweep(const fs::path& parent) {
  std::error_code unreadable;
  for (const auto& item : fs::directory_iterator(parent, unreadable)) {
    try {
      if (is_temporary_name(item.path().filename())) remove_if_abandoned(item);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): another run is sweeping.
    }
  }
}

bool scratch_disk_is_full() {
  constexpr uint64_t least_bytes = 16 << 20;
  std::error_code unknown;
  return fs::space(fs::temp_directory_path(unknown), unknown).available < least_bytes;
}

bool is_within(const fs::path& path, const fs::path& directory) {
  return std::ranges::mismatch(directory, path).in1 == directory.end();
}

std::string read_file(const fs::path& path) {
  const std::string action = "cannot read " + path.string();
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC), action);
  std::string content;
  content.reserve(static_cast<size_t>(status_of_descriptor(file).st_size));
  std::array<char, 1 << 16> block;
  for (;;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(file.get(), block.data(), block.size()));
    if (count < 0) throw_errno(action);
    if (count == 0) return content;
    content.append(block.data(), static_cast<size_t>(count));
  }
}

void write_all(int fd, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(fd, bytes.data(), bytes.size()));
    if (count < 0) throw_errno("cannot write");
    bytes = bytes.subspan(static_cast<size_t>(count));
  }
}

void write_file(const fs::path& path, std::string_view content) {
  write_file(path, [&](int fd) { write_all(fd, std::as_bytes(std::span(content))); });
}

void write_file(const fs::path& path, const std::function<void(int fd)>& write) {
  const fs::path draft = fmt::format("{}.{:08x}.tmp", path.string(), std::random_device{}());
  try {
    fs::create_directories(fs::absolute(path).parent_path());
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), "");
    write(file.get());
    fs::rename(draft, path);
  } catch (const std::system_error& error) {
    unlink(draft.c_str());
    throw std::system_error(error.code(), "cannot write " + path.string());
  }
}

}  // namespace kb
