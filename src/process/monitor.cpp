#include "process/monitor.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <future>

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

Monitor::Monitor(const std::function<pid_t()>& spawn, const Limits& limits, Jail& jail,
                 OutputPipe& output)
    : limits_(limits),
      jail_(jail),
      output_(output),
      quit_(eventfd(0, EFD_CLOEXEC), "cannot create an event") {
  std::promise<void> promise;
  std::future<void> spawned = promise.get_future();
  thread_ = std::thread([this, &spawn, promise = std::move(promise)]() mutable {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, nullptr);
    pid_t pid = 0;
    try {
      pid = spawn();
    } catch (...) {
      promise.set_exception(std::current_exception());
      return;
    }
    promise.set_value();
    watch(ProcessTree(pid));
  });
  try {
    spawned.get();
  } catch (...) {
    thread_.join();
    throw;
  }
}

Monitor::~Monitor() {
  eventfd_write(quit_.get(), 1);
  thread_.join();
}

std::optional<Ending::Cause> Monitor::verdict() const {
  const Ending::Cause cause = verdict_;
  if (cause == Ending::Cause::exited) return std::nullopt;
  return cause;
}

void Monitor::watch(const ProcessTree& tree) {
  std::array<pollfd, 3> watched{
      {{quit_.get(), POLLIN}, {output_.reader(), POLLIN}, {jail_.requests(), POLLIN}}};
  auto& [quit, output, requests] = watched;
  Clock::time_point next_check = Clock::now() + monitor_tick;
  while (quit.revents == 0) {
    if (requests.revents & POLLHUP) requests.fd = -1;
    if (requests.revents & POLLIN) jail_.serve();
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
  if (interrupted()) return condemn(tree, Ending::Cause::interrupted);
  if (Clock::now() >= deadline_.load()) return condemn(tree, Ending::Cause::timed_out);
  enforce_limits(tree);
}

void Monitor::drain_output(const ProcessTree& tree) {
  if (output_.drain() > limits_.output_bytes && limits_.output_bytes != 0) {
    condemn(tree, Ending::Cause::too_much_output);
  }
}

void Monitor::enforce_limits(const ProcessTree& tree) {
  try {
    drain_output(tree);
    if (const auto cause = tree.exceeded(limits_)) condemn(tree, *cause);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // Out of descriptors, say. The next tick tries again, and the deadline holds meanwhile.
  }
}

void Monitor::condemn(const ProcessTree& tree, Ending::Cause cause) {
  if (!verdict()) verdict_ = cause;
  tree.kill_all();
}

}  // namespace kb
