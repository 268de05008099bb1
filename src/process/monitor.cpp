#include "process/monitor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "base/error.hpp"
#include "process/fork_server.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

/// How late a deadline, a limit or an interrupt can be noticed.
constexpr std::chrono::milliseconds monitor_tick{50};

bool has_exited(pid_t pid) {
  siginfo_t info{};
  return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

}  // namespace

Monitor::Monitor(Launch launch, OutputPipe& output)
    : launch_(std::move(launch)),
      output_(output),
      quit_(eventfd(0, EFD_CLOEXEC), "cannot create an event") {
  for (int& fd : launch_.descriptors) {
    fd = descriptors_.emplace_back(fcntl(fd, F_DUPFD_CLOEXEC, 0), "cannot pass on a descriptor")
             .get();
  }
  std::promise<pid_t> started;
  started_ = started.get_future();
  thread_ = std::thread(&Monitor::run, this, std::move(started));
}

Monitor::~Monitor() {
  quitting_ = true;
  eventfd_write(quit_.get(), 1);
  thread_.join();
}

void Monitor::run(std::promise<pid_t> started) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, nullptr);
  std::optional<Spawned> processes;
  try {
    start(processes);
  } catch (...) {
    descriptors_.clear();
    return started.set_exception(std::current_exception());
  }
  descriptors_.clear();
  started.set_value(processes->program());
  watch(ProcessTree(processes->program()), processes->jail());
}

void Monitor::start(std::optional<Spawned>& processes) {
  const ForkServer* parent = launch_.parent.get();
  if (parent && parent->can_confine(launch_.confinement.mechanism)) {
    const auto give_up = [&] {
      if (const auto cause = reason_to_end()) verdict_ = *cause;
      return quitting_ || verdict();
    };
    try {
      if (parent->await_readiness(give_up)) processes.emplace(launch_, output_.writer(), parent);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // A fresh process does as well, or else shows what is wrong.
    }
    if (!processes && give_up()) throw std::runtime_error("");
  }
  if (!processes) processes.emplace(launch_, output_.writer(), nullptr);
}

void Monitor::put_to_work(const Limits& limits) {
  const std::lock_guard lock(mutex_);
  launch_.limits = limits;
  launch_.stands_by = false;
}

Limits Monitor::limits() const {
  const std::lock_guard lock(mutex_);
  return launch_.limits;
}

std::optional<Ending::Cause> Monitor::reason_to_end() const {
  const std::lock_guard lock(mutex_);
  if ((interrupted() && !launch_.stands_by) || (launch_.is_abandoned && launch_.is_abandoned())) {
    return Ending::Cause::interrupted;
  }
  if (Clock::now() >= deadline_.load()) return Ending::Cause::timed_out;
  return std::nullopt;
}

std::optional<Ending::Cause> Monitor::verdict() const {
  const Ending::Cause cause = verdict_;
  if (cause == Ending::Cause::exited) return std::nullopt;
  return cause;
}

void Monitor::watch(const ProcessTree& tree, Jail& jail) {
  std::array<pollfd, 3> watched{
      {{quit_.get(), POLLIN}, {output_.reader(), POLLIN}, {jail.requests(), POLLIN}}};
  auto& [quit, output, requests] = watched;
  Clock::time_point next_check = Clock::now() + monitor_tick;
  while (quit.revents == 0) {
    if (requests.revents & POLLHUP) requests.fd = -1;
    if (requests.revents & POLLIN) jail.serve();
    if (output.revents != 0) drain_output(tree);
    if (Clock::now() >= next_check) {
      check(tree);
      next_check = Clock::now() + monitor_tick;
    }
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(next_check - Clock::now());
    poll(watched.data(), watched.size(), std::max(0, static_cast<int>(wait.count())));
  }
}

void Monitor::check(const ProcessTree& tree) {
  if (has_exited(tree.root())) return tree.kill_all();
  if (const auto cause = reason_to_end()) return condemn(tree, *cause);
  enforce_limits(tree);
}

void Monitor::drain_output(const ProcessTree& tree) {
  const size_t most_bytes = limits().output_bytes;
  if (output_.drain() > most_bytes && most_bytes != 0) {
    condemn(tree, Ending::Cause::too_much_output);
  }
}

void Monitor::enforce_limits(const ProcessTree& tree) {
  try {
    drain_output(tree);
    if (const auto cause = tree.exceeded(limits())) condemn(tree, *cause);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // Out of descriptors, say. The next tick tries again, and the deadline holds meanwhile.
  }
}

void Monitor::condemn(const ProcessTree& tree, Ending::Cause cause) {
  if (!verdict()) verdict_ = cause;
  tree.kill_all();
}

}  // namespace kb
