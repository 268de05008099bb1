// TSan takes every new process for a fork. Ours borrow the judge's memory until exec, and TSan's
// with it, so it would take their descriptors for the judge's. The linker sends these calls here,
// and those of such a process go straight to the kernel.

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

/// The thread that starts a process waits, and shares this with it.
thread_local int borrowers = 0;

template <typename... Values>
int directly(long number, Values... values) {
  return static_cast<int>(syscall(number, values...));
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

decltype(close) __real_close;
decltype(dup2) __real_dup2;
decltype(open) __real_open;
decltype(sendmsg) __real_sendmsg;
decltype(socket) __real_socket;
decltype(waitid) __real_waitid;
decltype(write) __real_write;
int __clone(int (*entry)(void*), void* stack, int flags, void* argument, ...);

int __wrap_clone(int (*entry)(void*), void* stack, int flags, void* argument) {
  ++borrowers;
  const int pid = __clone(entry, stack, flags, argument);
  --borrowers;
  return pid;
}

int __wrap_close(int fd) { return borrowers ? directly(SYS_close, fd) : __real_close(fd); }

int __wrap_dup2(int from, int to) {
  return borrowers ? directly(SYS_dup3, from, to, 0) : __real_dup2(from, to);
}

int __wrap_open(const char* path, int flags, mode_t mode) {
  return borrowers ? directly(SYS_openat, AT_FDCWD, path, flags, mode)
                   : __real_open(path, flags, mode);
}

ssize_t __wrap_sendmsg(int fd, const msghdr* message, int flags) {
  return borrowers ? syscall(SYS_sendmsg, fd, message, flags) : __real_sendmsg(fd, message, flags);
}

int __wrap_socket(int family, int type, int protocol) {
  return borrowers ? directly(SYS_socket, family, type, protocol)
                   : __real_socket(family, type, protocol);
}

/// TSan would put a signal's handler off until the child has ended.
int __wrap_waitid(idtype_t kind, id_t id, siginfo_t* event, int options) {
  for (;; usleep(50)) {
    const int result = __real_waitid(kind, id, event, options | WNOHANG);
    if (result != 0 || event->si_pid != 0 || (options & WNOHANG)) return result;
  }
}

ssize_t __wrap_write(int fd, const void* bytes, size_t size) {
  return borrowers ? syscall(SYS_write, fd, bytes, size) : __real_write(fd, bytes, size);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
