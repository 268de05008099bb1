#pragma once

// The first steps of a new process. One that borrows our memory may only make system calls.

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <string_view>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace kb {

/// For a new process. If `result` is negative, ends it, and has throw_if_start_failed() throw
/// "cannot <action> <subject>" with errno.
long must(long result, const char* action, const char* subject = "");

/// For a new process.
void must_write(const char* path, std::string_view text);

void note_start_failure(const char* action);
bool has_start_failed();
void throw_if_start_failed();

/// For a new process that has its own memory, and so must say on standard error why it ends.
void print_start_failures();

/// Runs `body` in a new process that borrows our memory, and returns when it has called exec or
/// ended. Unlike fork(), this costs the same however much we have mapped. Gives 0 on failure.
template <size_t StackBytes = 64 << 10, typename Body>
pid_t run_until_exec(int flags, Body body) {
  alignas(16) std::array<std::byte, StackBytes> stack;
  const auto entry = [](void* argument) {
    (*static_cast<Body*>(argument))();
    return 0;
  };
  const pid_t pid =
      clone(entry, stack.data() + stack.size(), flags | CLONE_VM | CLONE_VFORK | SIGCHLD, &body);
#ifdef __SANITIZE_ADDRESS__
  // Its frames never returned, and have left their guards behind.
  ASAN_UNPOISON_MEMORY_REGION(stack.data(), stack.size());
#endif
  if (pid > 0) return pid;
  note_start_failure((flags & CLONE_NEWIPC) ? "create namespaces" : "create a process");
  return 0;
}

/// Waits for the end of a child, or of one in a process group. False if there is none.
bool reap(pid_t which);

/// For a new process.
template <typename Visitor>
void for_each_descriptor(Visitor visit) {
  const auto directory =
      static_cast<int>(must(open("/proc/self/fd", O_RDONLY | O_CLOEXEC), "list descriptors"));
  alignas(dirent64) std::array<char, 4096> block;
  while (const long size = must(syscall(SYS_getdents64, directory, block.data(), block.size()),
                                "list descriptors")) {
    for (long offset = 0; offset < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(block.data() + offset);
      const auto fd = static_cast<int>(strtol(entry->d_name, nullptr, 10));
      if (entry->d_name[0] != '.' && fd != directory) visit(fd);
      offset += entry->d_reclen;
    }
  }
  close(directory);
}

/// For a new process, which then leads a process group and adopts its descendants' orphans.
void become_root_of_tree();

}  // namespace kb
