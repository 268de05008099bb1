#include "process/new_process.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <cstdio>
#include <cstring>

#include "base/error.hpp"

namespace kb {
namespace {

struct StartFailure {
  int error = 0;
  const char* action = nullptr;
  const char* subject = nullptr;
};

/// A new process shares this with the thread that started it, until exec.
thread_local StartFailure start_failure;

bool prints_start_failures = false;

}  // namespace

long must(long result, const char* action, const char* subject) {
  if (result >= 0) return result;
  start_failure = {errno, action, subject};
  if (prints_start_failures) {
    dprintf(STDERR_FILENO, "cannot %s %s: %s\n", action, subject, std::strerror(errno));
  }
  _exit(127);
}

void must_write(const char* path, std::string_view text) {
  const auto fd = static_cast<int>(must(open(path, O_WRONLY | O_CLOEXEC), "write", path));
  must(write(fd, text.data(), text.size()), "write", path);
  close(fd);
}

void note_start_failure(const char* action) { start_failure = {errno, action, ""}; }

bool has_start_failed() { return start_failure.action != nullptr; }

void throw_if_start_failed() {
  const auto [error, action, subject] = std::exchange(start_failure, {});
  if (!action) return;
  errno = error;
  throw_errno(fmt::format("cannot {}{}{}", action, *subject ? " " : "", subject));
}

void print_start_failures() { prints_start_failures = true; }

bool reap(pid_t which) { return TEMP_FAILURE_RETRY(waitpid(which, nullptr, __WALL)) > 0; }

void become_root_of_tree() {
  must(setsid(), "start a session");
  must(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
}

}  // namespace kb
