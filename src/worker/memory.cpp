#include "worker/memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/failure.hpp"
#include "base/parallel.hpp"

namespace kb {
namespace {

constexpr size_t huge_page_bytes = 2 << 20;

// From Linux 5.14 and 6.1. Older kernels refuse them, and fault pages in as they are written.
constexpr int madvise_populate_write = 23;
constexpr int madvise_collapse = 25;

/// A range of addresses where huge pages can be mapped.
std::byte* reserve_aligned(size_t size) {
  void* reserved = mmap(nullptr, size + huge_page_bytes, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (reserved == MAP_FAILED) throw_errno("cannot reserve addresses for tensors");
  const auto address = reinterpret_cast<uintptr_t>(reserved);
  const size_t before = round_up(address, huge_page_bytes) - address;
  std::byte* start = static_cast<std::byte*>(reserved) + before;
  munmap(reserved, before);
  munmap(start + size, huge_page_bytes - before);
  return start;
}

}  // namespace

Mapping::Mapping(size_t size, int fd)
    : size_(round_up(size, huge_page_bytes)), data_(reserve_aligned(size_)), shared_(fd >= 0) {
  const int flags =
      MAP_FIXED | MAP_NORESERVE | (shared_ ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS);
  if (mmap(data_, size_, PROT_READ | PROT_WRITE, flags, fd, 0) == MAP_FAILED) {
    munmap(data_, size_);
    throw_errno("cannot map memory for tensors");
  }
  madvise(data_, size_, MADV_HUGEPAGE);
  madvise(data_, size_, MADV_DONTFORK);
}

Mapping::~Mapping() { munmap(data_, size_); }

void Mapping::populate(size_t bytes) {
  if (bytes <= populated_) return;
  if (bytes > size_) {
    throw CaseError(Fault::harness, "the case needs more memory than the {:.1f} GB available",
                    static_cast<double>(size_) / 1e9);
  }
  const size_t target = round_up(bytes, huge_page_bytes);
  parallel_for(target - populated_, huge_page_bytes, [&](size_t begin, size_t end) {
    std::byte* page = data_ + populated_ + begin;
    // Most systems give shared memory no huge pages, unless one with a page in it is asked for.
    madvise(page, 1, madvise_populate_write);
    if (shared_) madvise(page, end - begin, madvise_collapse);
    madvise(page, end - begin, madvise_populate_write);
  });
  populated_ = target;
}

void Mapping::trim(size_t bytes) {
  const size_t kept = std::min(round_up(bytes, huge_page_bytes), populated_);
  madvise(data_ + kept, populated_ - kept, MADV_DONTNEED);
  populated_ = kept;
}

Descriptor make_shared_file(size_t size) {
  constexpr std::string_view action = "cannot create shared memory (is `ulimit -f` set?)";
  Descriptor file(memfd_create("kernel-bench", MFD_CLOEXEC | MFD_ALLOW_SEALING), action);
  if (ftruncate(file.get(), static_cast<off_t>(round_up(size, huge_page_bytes))) != 0 ||
      fcntl(file.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
    throw_errno(action);
  }
  return file;
}

std::byte* TensorStack::allocate(size_t bytes) {
  const size_t end = top_ + round_up(bytes, alignment);
  mapping_.populate(end);
  return mapping_.data() + std::exchange(top_, end);
}

}  // namespace kb
