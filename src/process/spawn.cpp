#include "process/spawn.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <iterator>
#include <random>

#include "base/error.hpp"
#include "process/environment.hpp"
#include "process/fork_server.hpp"
#include "process/new_process.hpp"
#include "process/parenthood.hpp"
#include "process/pipes.hpp"
#include "process/procfs.hpp"

namespace kb {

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

  void exec(const char* file = nullptr) const {
    for (size_t target = 0; target < sources_.size(); ++target) {
      must(dup2(sources_[target].get(), static_cast<int>(target)), "pass on a descriptor");
    }
    const struct sigaction standard{};
    // A library that wraps sigaction(), as sanitizers do, would forget the judge's own handlers.
    for (int signal = 1; signal < NSIG; ++signal) {
      syscall(SYS_rt_sigaction, signal, &standard, nullptr, NSIG / 8);
    }
    sigprocmask(SIG_SETMASK, &standard.sa_mask, nullptr);
    must(execve(file ? file : argv_[0], argv_.data(), envp_.data()), "run", argv_[0]);
  }

 private:
  std::vector<std::string> arguments_;
  std::vector<std::string> environment_;
  std::vector<char*> argv_;
  std::vector<char*> envp_;
  std::vector<Descriptor> sources_;
};

namespace {

/// Our host, Python, may hold descriptors that exec would leave open.
void close_all_on_exec() {
  for_each_descriptor([](int fd) { fcntl(fd, F_SETFD, FD_CLOEXEC); });
}

/// Settings that later processes inherit.
void become_expendable() {
  must_write("/proc/self/oom_score_adj", "1000");
  // One byte, because a limit of zero does not stop a dump that is piped to a program. This fails
  // only where the limit is zero already.
  const rlimit no_core{1, 1};
  setrlimit(RLIMIT_CORE, &no_core);
}

/// A fork of our host may hold the lifeline open, so the keeper also gets `signal` when we die.
void become_keeper(const Command& command, int signal) {
  must(setsid(), "start a session");
  must(chdir("/"), "enter", "/");
  must(prctl(PR_SET_PDEATHSIG, signal), "follow the parent's death");
  close_all_on_exec();
  command.exec();
}

void become_program(const Command& command, const char* file, ForkOrder& order) {
  become_root_of_tree();
  close_all_on_exec();
  order.entrance.enter();
  must(prctl(PR_SET_PDEATHSIG, SIGKILL), "follow the parent's death");
  const char* directory = order.directory.c_str();
  if (*directory) must(chdir(directory), "enter", directory);
  command.exec(*file ? file : nullptr);
}

/// Those that the process has and we have not, in the order to join them.
std::vector<Descriptor> namespaces_of(pid_t pid) {
  std::vector<Descriptor> namespaces;
  for (const char* kind : {"user", "net", "ipc", "pid", "mnt"}) {
    const fs::path ours = fmt::format("/proc/self/ns/{}", kind);
    const fs::path theirs = fmt::format("/proc/{}/ns/{}", pid, kind);
    if (!fs::exists(ours) || fs::read_symlink(ours) == fs::read_symlink(theirs)) continue;
    namespaces.emplace_back(open(theirs.c_str(), O_RDONLY | O_CLOEXEC), "cannot open a namespace");
  }
  return namespaces;
}

}  // namespace

Spawned::Spawned(const Launch& launch, int output, const ForkServer* parent)
    : jail_(make_jail(launch.confinement, launch.limits.memory_bytes)) {
  const Parenthood parenthood;
  try {
    start(launch, output, parent);
  } catch (...) {
    end_all();
    throw;
  }
}

void Spawned::start(const Launch& launch, int output, const ForkServer* parent) {
  // Not our /dev/null, whose mode a child of root could change through the descriptor.
  const Descriptor empty = open_pipe().first;
  ForkOrder order{.arguments = launch.arguments,
                  .environment = environment_for(launch),
                  .directory = launch.directory.empty() ? "" : fs::absolute(launch.directory),
                  .descriptors = {empty.get(), output, output},
                  .entrance = jail_->entrance()};
  std::ranges::copy(launch.descriptors, std::back_inserter(order.descriptors));
  if (launch.confinement.mechanism == Sandbox::off) {
    mark_ = fmt::format("{}{:08x}={}", child_mark, std::random_device{}(), getpid());
    order.environment.push_back(mark_);
  }
  const bool on_host = jail_->namespaces() == 0;

  std::optional<HeldFork> held;
  if (parent) {
    if (!on_host) start_in_namespaces({});
    const auto namespaces = on_host ? std::vector<Descriptor>() : namespaces_of(keeper_);
    for (const Descriptor& it : namespaces) order.namespaces.push_back(it.get());
    held = parent->fork(order, program_);
    held->await_confinement();
  } else {
    const Command command(order.arguments, order.environment, order.descriptors);
    const auto become = [&] { become_program(command, launch.program.c_str(), order); };
    if (on_host) {
      program_ = run_until_exec(0, [&] {
        become_expendable();
        become();
      });
      throw_if_start_failed();
    } else {
      start_in_namespaces(become);
    }
  }
  if (on_host) start_keeper_on_host();
  jail_->started(program_);
  if (held) held->release();
}

Command Spawned::keeper_command(std::vector<std::string> script) {
  // Not a pipe, whose other end anybody who sees the keeper could open through /proc.
  Descriptor input;
  std::tie(lifeline_, input) = open_socket_pair();
  script.insert(script.begin(), {"/bin/sh", "-c"});
  return {std::move(script), {"PATH=/usr/bin:/bin"}, {input.get(), input.get(), input.get()}};
}

void Spawned::start_keeper_on_host() {
  const Command keeper = keeper_command(
      {R"(left=$1; end() { kill -9 "-$0"; [ -z "$left" ] || rm -rf "$left"; exit; };)"
       R"(trap end URG; read _ _ _ parent _ </proc/$$/stat; [ "$parent" != "$2" ] || read _; end)",
       std::to_string(program_), jail_->leftover(), std::to_string(getpid())});
  // This signal does no harm before the trap is set. By then we may have died already.
  keeper_ = run_until_exec(0, [&] { become_keeper(keeper, SIGURG); });
  throw_if_start_failed();
}

/// A go-between starts both as its siblings, since only a parent can wait for a stop.
void Spawned::start_in_namespaces(const std::function<void()>& become_program) {
  const Command keeper = keeper_command({"read _"});
  const std::span<const Descriptor> shared = jail_->shared_namespaces();
  // A process that borrows memory gets a new user namespace only at birth.
  const int at_birth = shared.empty() ? jail_->namespaces() : 0;
  const pid_t go_between = run_until_exec<256 << 10>(at_birth, [&] {
    become_expendable();
    for (const Descriptor& it : shared) must(setns(it.get(), 0), "join the peers' namespaces");
    must(unshare(CLONE_NEWPID | (jail_->namespaces() & ~at_birth)), "create a PID namespace");
    keeper_ = run_until_exec(CLONE_PARENT, [&] {
      jail_->set_up_namespaces();
      become_keeper(keeper, SIGKILL);
    });
    if (has_start_failed() || !become_program) return;
    program_ = run_until_exec(CLONE_PARENT, std::cref(become_program));
  });
  if (go_between != 0) reap(go_between);
  throw_if_start_failed();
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
  // A fork that failed early leads no group yet.
  if (program != 0 && kill(-program, SIGKILL) != 0) kill(program, SIGKILL);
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
