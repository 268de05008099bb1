#include "base/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

#include "base/error.hpp"

namespace kb {

Descriptor::Descriptor(int fd, std::string_view action) : fd_(fd) {
  if (fd < 0) throw_errno(action);
}

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

TemporaryDirectory::TemporaryDirectory(const fs::path& parent) {
  std::string name = fs::absolute(parent) / "kernel-bench-XXXXXX";
  if (!mkdtemp(name.data())) throw_errno("cannot create a directory in " + parent.string());
  path_ = name;
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

bool is_within(const fs::path& path, const fs::path& directory) {
  return std::ranges::mismatch(directory, path).in1 == directory.end();
}

std::string read_file(const fs::path& path) {
  const std::string action = "cannot read " + path.string();
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC), action);
  std::string content;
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
