#include "process/spawn.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <iterator>
#include <random>

#include "base/error.hpp"
#include "process/environment.hpp"
#include "process/pipes.hpp"
#include "process/procfs.hpp"

namespace kb {
namespace {

struct SpawnFailure {
  int error = 0;
  const char* action = nullptr;
  const char* subject = nullptr;
};

/// A new process shares this with the thread that started it, until exec.
thread_local SpawnFailure spawn_failure;

/// Runs `body` in a new process that borrows our memory, and returns when it has called exec or
/// ended. Unlike fork(), this costs the same however much we have mapped.
template <size_t StackBytes = 64 << 10, typename Body>
pid_t run_until_exec(int flags, Body body) {
  alignas(16) std::array<std::byte, StackBytes> stack;
  const auto entry = [](void* argument) {
    (*static_cast<Body*>(argument))();
    return 0;
  };
  const pid_t pid =
      clone(entry, stack.data() + stack.size(), flags | CLONE_VM | CLONE_VFORK | SIGCHLD, &body);
  if (pid < 0) {
    spawn_failure = {errno, (flags & CLONE_NEWNS) ? "create namespaces" : "create a process", ""};
  }
  return std::max(pid, 0);
}

void throw_if_spawn_failed() {
  const auto [error, action, subject] = std::exchange(spawn_failure, {});
  if (!action) return;
  errno = error;
  throw_errno(fmt::format("cannot {}{}{}", action, *subject ? " " : "", subject));
}

/// A program with its arguments, environment and descriptors, ready for use before exec.
class Command {
 public:
  Command(std::vector<std::string> arguments, std::vector<std::string> environment,
          const std::vector<int>& descriptors)
      : arguments_(std::move(arguments)), environment_(std::move(environment)) {
    for (std::string& argument : arguments_) argv_.push_back(argument.data());
    for (std::string& entry : environment_) envp_.push_back(entry.data());
    argv_.push_back(nullptr);
    envp_.push_back(nullptr);
    // Above all the targets, so that placing one overwrites no other.
    for (const int fd : descriptors) {
      sources_.emplace_back(fcntl(fd, F_DUPFD_CLOEXEC, descriptors.size()),
                            "cannot pass on a descriptor");
    }
  }

  void exec() const {
    for (size_t target = 0; target < sources_.size(); ++target) {
      must(dup2(sources_[target].get(), static_cast<int>(target)), "pass on a descriptor");
    }
    struct sigaction standard{};
    for (int signal = 1; signal < NSIG; ++signal) sigaction(signal, &standard, nullptr);
    sigprocmask(SIG_SETMASK, &standard.sa_mask, nullptr);
    must(execve(argv_[0], argv_.data(), envp_.data()), "run", argv_[0]);
  }

 private:
  std::vector<std::string> arguments_;
  std::vector<std::string> environment_;
  std::vector<char*> argv_;
  std::vector<char*> envp_;
  std::vector<Descriptor> sources_;
};

/// Our host, Python, may hold descriptors that exec would leave open.
void close_all_on_exec() {
  const long directory = must(open("/proc/self/fd", O_RDONLY | O_CLOEXEC), "list descriptors");
  alignas(dirent64) std::array<char, 4096> block;
  while (const long size = must(syscall(SYS_getdents64, directory, block.data(), block.size()),
                                "list descriptors")) {
    for (long offset = 0; offset < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(block.data() + offset);
      const auto fd = static_cast<int>(strtol(entry->d_name, nullptr, 10));
      fcntl(fd, F_SETFD, FD_CLOEXEC);
      offset += entry->d_reclen;
    }
  }
}

/// Settings that later processes inherit.
void become_expendable() {
  must_write("/proc/self/oom_score_adj", "1000");
  // One byte, because a limit of zero does not stop a dump that is piped to a program. This fails
  // only where the limit is zero already.
  const rlimit no_core{1, 1};
  setrlimit(RLIMIT_CORE, &no_core);
}

void become_keeper(const Command& command) {
  must(setsid(), "start a session");
  must(chdir("/"), "enter", "/");
  close_all_on_exec();
  command.exec();
}

void become_program(const Command& command, const fs::path& directory, Jail& jail) {
  must(setsid(), "start a session");
  must(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
  close_all_on_exec();
  jail.enter();
  must(prctl(PR_SET_PDEATHSIG, SIGKILL), "follow the parent's death");
  if (!directory.empty()) must(chdir(directory.c_str()), "enter", directory.c_str());
  command.exec();
}

Command keeper_command(const Descriptor& input, std::vector<std::string> script) {
  script.insert(script.begin(), {"/bin/sh", "-c"});
  return {std::move(script), {"PATH=/usr/bin:/bin"}, {input.get(), input.get(), input.get()}};
}

Command program_command(const Launch& launch, const std::string& mark, int output) {
  std::vector<std::string> environment = environment_for(launch);
  if (!mark.empty()) environment.push_back(mark);
  // Not our /dev/null, whose mode a child of root could change through the descriptor.
  const Descriptor empty = open_pipe().first;
  std::vector<int> descriptors{empty.get(), output, output};
  descriptors.insert(descriptors.end(), launch.descriptors.begin(), launch.descriptors.end());
  return {launch.arguments, std::move(environment), descriptors};
}

bool reap(pid_t which) { return TEMP_FAILURE_RETRY(waitpid(which, nullptr, __WALL)) > 0; }

}  // namespace

long must(long result, const char* action, const char* subject) {
  if (result >= 0) return result;
  spawn_failure = {errno, action, subject};
  _exit(127);
}

void must_write(const char* path, std::string_view text) {
  const auto fd = static_cast<int>(must(open(path, O_WRONLY | O_CLOEXEC), "write", path));
  must(write(fd, text.data(), text.size()), "write", path);
  close(fd);
}

Spawned::Spawned(const Launch& launch, Jail& jail, int output) {
  // Orphans then come to us when the program dies, so that we can wait for their end.
  if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) throw_errno("cannot adopt orphans");
  try {
    start(launch, jail, output);
  } catch (...) {
    end_all();
    throw;
  }
}

void Spawned::start(const Launch& launch, Jail& jail, int output) {
  if (launch.confinement.mechanism == Sandbox::off) {
    mark_ = fmt::format("KERNEL_BENCH_CHILD_{:08x}={}", std::random_device{}(), getpid());
  }
  const Command program = program_command(launch, mark_, output);
  const fs::path directory = launch.directory.empty() ? "" : fs::absolute(launch.directory);
  // Not a pipe, whose other end anybody who sees the keeper could open through /proc.
  Descriptor keeper_input;
  std::tie(lifeline_, keeper_input) = open_socket_pair();

  if (jail.namespaces() == 0) {
    program_ = run_until_exec(0, [&] {
      become_expendable();
      become_program(program, directory, jail);
    });
    throw_if_spawn_failed();
    const Command keeper =
        keeper_command(keeper_input, {R"(read _; kill -9 "-$0"; [ -z "$1" ] || rm -rf "$1")",
                                      std::to_string(program_), jail.leftover()});
    keeper_ = run_until_exec(0, [&] { become_keeper(keeper); });
  } else {
    // A go-between starts both as its siblings, since only a parent can wait for a stop.
    const Command keeper = keeper_command(keeper_input, {"read _"});
    const pid_t go_between = run_until_exec<256 << 10>(jail.namespaces(), [&] {
      become_expendable();
      must(unshare(CLONE_NEWPID), "create a PID namespace");
      keeper_ = run_until_exec(CLONE_PARENT, [&] {
        jail.set_up_namespaces();
        become_keeper(keeper);
      });
      if (spawn_failure.action) return;
      program_ = run_until_exec(CLONE_PARENT, [&] { become_program(program, directory, jail); });
    });
    if (go_between != 0) reap(go_between);
  }
  throw_if_spawn_failed();
}

void Spawned::end_all() noexcept {
  try {
    if (program_ != 0 && !mark_.empty()) {
      const std::vector<pid_t> known = descendants_of(program_);
      end_group();
      end_strays(known);
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): strays are best effort.
  }
  end_group();
}

void Spawned::end_group() {
  const pid_t program = std::exchange(program_, 0);
  const pid_t keeper = std::exchange(keeper_, 0);
  if (program != 0) kill(-program, SIGKILL);
  if (keeper != 0) kill(keeper, SIGKILL);
  if (program != 0 && reap(program)) {
    while (reap(-program)) continue;
  }
  // Last, because an init waits until all others in its namespace have been reaped.
  if (keeper != 0) reap(keeper);
}

/// Those that left the process group are our children by now, among others that we must spare.
void Spawned::end_strays(std::vector<pid_t> known) const {
  for (bool found = true; found;) {
    found = false;
    for (const pid_t pid : children_of(getpid())) {
      if (std::ranges::count(known, pid) != 0 ||
          read_proc(pid, "environ").find(mark_) != std::string::npos) {
        // A zombie below it has no environment to be recognised by.
        std::ranges::copy(descendants_of(pid), std::back_inserter(known));
        kill(pid, SIGKILL);
        found |= reap(pid);
      }
    }
  }
}

}  // namespace kb
