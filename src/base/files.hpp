#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace kb {

namespace fs = std::filesystem;

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  /// Throws std::system_error, naming `action`, if `fd` is negative.
  Descriptor(int fd, std::string_view action);
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  int get() const { return fd_; }

 private:
  int fd_ = -1;
};

/// A private directory, removed on destruction with its content, however deep or unreadable. It is
/// locked meanwhile, which tells it from one whose owner was killed.
class TemporaryDirectory {
 public:
  explicit TemporaryDirectory(const fs::path& parent = fs::temp_directory_path());
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  const fs::path& path() const { return path_; }

  /// Removes those of this user in `parent` whose owner has gone.
  static void sweep(const fs::path& parent);

 private:
  fs::path path_;
  Descriptor lock_;
};

/// Whether temporary directories have so little room that a failure in one says nothing about
/// the program that ran there.
bool scratch_disk_is_full();

/// Whether `path` is `directory` or lies below it. Looks at the names only.
bool is_within(const fs::path& path, const fs::path& directory);

// All of these throw std::system_error, naming the file.

std::string read_file(const fs::path& path);

void write_all(int fd, std::span<const std::byte> bytes);

/// Readers see the old content or the new, never a part. Creates the parent directories.
void write_file(const fs::path& path, std::string_view content);
void write_file(const fs::path& path, const std::function<void(int fd)>& write);

}  // namespace kb
