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

// Linux 5.14. Older kernels refuse it, and fault the pages in one by one when they are written.
constexpr int madvise_populate_write = 23;

}  // namespace

Mapping::Mapping(size_t size, int fd) : size_(round_up(size, huge_page_bytes)) {
  const int sharing = fd < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED;
  void* start = mmap(nullptr, size_, PROT_READ | PROT_WRITE, sharing | MAP_NORESERVE, fd, 0);
  if (start == MAP_FAILED) throw_errno("cannot map memory for tensors");
  data_ = static_cast<std::byte*>(start);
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
    madvise(data_ + populated_ + begin, end - begin, madvise_populate_write);
  });
  populated_ = target;
}

Descriptor make_shared_file(size_t size) {
  constexpr std::string_view action = "cannot create shared memory";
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
