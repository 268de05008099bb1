#include "process/child.hpp"

#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.hpp"
#include "process/monitor.hpp"
#include "process/parenthood.hpp"
#include "process/procfs.hpp"

namespace kb {
namespace {

// A shorter run cannot take much, and checking the limits would add noticeably to it.
constexpr std::chrono::milliseconds shortest_checked_run{1};

std::string signal_name(int signal) {
#define KB_SIGNAL(name) \
  {                     \
    name, #name         \
  }
  static const std::map<int, std::string> names{
      KB_SIGNAL(SIGHUP),  KB_SIGNAL(SIGINT),  KB_SIGNAL(SIGQUIT), KB_SIGNAL(SIGILL),
      KB_SIGNAL(SIGTRAP), KB_SIGNAL(SIGABRT), KB_SIGNAL(SIGBUS),  KB_SIGNAL(SIGFPE),
      KB_SIGNAL(SIGKILL), KB_SIGNAL(SIGUSR1), KB_SIGNAL(SIGSEGV), KB_SIGNAL(SIGUSR2),
      KB_SIGNAL(SIGPIPE), KB_SIGNAL(SIGALRM), KB_SIGNAL(SIGTERM), KB_SIGNAL(SIGXCPU),
      KB_SIGNAL(SIGXFSZ), KB_SIGNAL(SIGSYS)};
#undef KB_SIGNAL
  const auto found = names.find(signal);
  return found != names.end() ? found->second : fmt::format("signal {}", signal);
}

/// With WNOHANG and nothing to report, si_pid is zero.
siginfo_t wait_for_event(pid_t pid, int options) {
  siginfo_t info{};
  // A process that has ended counts as no child unless its end is asked for.
  if (TEMP_FAILURE_RETRY(waitid(P_PID, pid, &info, options)) != 0 && (options & WEXITED)) {
    throw_errno("cannot wait for a child process");
  }
  return info;
}

bool was_killed(pid_t pid) {
  const siginfo_t end = wait_for_event(pid, WEXITED | WNOHANG | WNOWAIT);
  return end.si_code == CLD_KILLED && end.si_status == SIGKILL;
}

}  // namespace

std::string describe(const Ending& ending) {
  switch (ending.cause) {
    case Ending::Cause::exited: return fmt::format("exited with status {}", ending.code);
    case Ending::Cause::signalled: return "was killed by " + signal_name(ending.code);
    case Ending::Cause::timed_out: return "timed out";
    case Ending::Cause::out_of_memory: return "ran out of memory";
    case Ending::Cause::too_many_processes: return "started too many processes";
    case Ending::Cause::too_much_output: return "wrote too much output";
    case Ending::Cause::interrupted: return "was interrupted";
  }
  throw std::logic_error("unknown ending");
}

struct Child::State {
  size_t earlier_memory_kills = out_of_memory_kills();
  std::optional<Parenthood> parenthood;
  OutputPipe output;
  std::optional<Monitor> monitor;
  ProcessTree tree;
  bool stopped = false;
  Clock::time_point resumed;
  std::optional<Ending> ending;
  std::string start_failure;

  /// Waits for the start. False if the process has ended, and we know why.
  bool is_under_way(Clock::time_point deadline) {
    if (ending) return false;
    monitor->set_deadline(deadline);
    try {
      if (tree.root() == 0) tree = ProcessTree(monitor->program());
      return true;
    } catch (const std::exception& error) {
      start_failure = error.what();
      ending = {monitor->verdict().value_or(Ending::Cause::exited), 127};
      return false;
    }
  }

  /// Given the report of the process's end, cleans up and notes the cause.
  void finish(const siginfo_t& end) {
    const std::optional<Ending::Cause> verdict = monitor->verdict();
    const size_t output_limit = monitor->limits().output_bytes;
    monitor.reset();
    stopped = false;

    const bool exited = end.si_code == CLD_EXITED;
    const bool killed = !exited && end.si_status == SIGKILL;
    ending = {exited ? Ending::Cause::exited : Ending::Cause::signalled, end.si_status};
    if (killed && verdict) {
      ending->cause = *verdict;
    } else if (killed && out_of_memory_kills() != earlier_memory_kills) {
      ending->cause = Ending::Cause::out_of_memory;
    } else if (output_limit != 0 && output.drain() > output_limit) {
      ending->cause = Ending::Cause::too_much_output;
    }
  }
};

Child::Child(const Launch& launch) : state_(std::make_unique<State>()) {
  if (launch.arguments.empty()) throw std::invalid_argument("no program to run");
  State& state = *state_;
  if (!launch.stands_by) state.parenthood.emplace();
  state.monitor.emplace(launch, state.output);
  // A parent may take long to get ready, and the caller has other things to do meanwhile.
  if (!launch.parent) state.tree = ProcessTree(state.monitor->program());
}

Child::~Child() = default;

pid_t Child::pid() {
  return state_->is_under_way(Clock::time_point::max()) ? state_->tree.root() : 0;
}

bool Child::put_to_work(const Limits& limits) {
  State& state = *state_;
  if (!state.parenthood) state.parenthood.emplace();
  if (pid() == 0) return false;
  state.monitor->put_to_work(limits);
  siginfo_t end{};
  return waitid(P_PID, pid(), &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid == 0;
}

Ending Child::wait_for_end(Clock::time_point deadline) {
  State& state = *state_;
  if (state.is_under_way(deadline)) {
    state.finish(wait_for_event(state.tree.root(), WEXITED | WNOWAIT));
  }
  return *state.ending;
}

std::optional<Clock::time_point> Child::wait_for_stop(Clock::time_point deadline) {
  State& state = *state_;
  if (!state.is_under_way(deadline)) return std::nullopt;
  const pid_t pid = state.tree.root();
  for (;;) {
    const siginfo_t event = wait_for_event(pid, WSTOPPED | WEXITED | WNOWAIT);
    if (event.si_code != CLD_STOPPED) {
      state.finish(event);
      return std::nullopt;
    }
    // Once this report is taken, any later one shows that the process ran again.
    if (wait_for_event(pid, WSTOPPED | WNOHANG).si_pid == 0) continue;
    const auto time = state.tree.stop_descendants([&] { return !!state.monitor->verdict(); });
    if (!time) continue;
    state.monitor->clear_deadline();
    // Found at the next tick, a breach would be blamed on whatever the process is asked next.
    if (*time - state.resumed >= shortest_checked_run) state.monitor->enforce_limits(state.tree);
    if (state.monitor->verdict()) continue;
    state.stopped = true;
    return time;
  }
}

std::optional<Clock::time_point> Child::resume() {
  // Before the check, or the process could wake between the two and get a head start.
  const Clock::time_point time = Clock::now();
  State& state = *state_;
  if (!stayed_stopped()) {
    const bool dying = pid() != 0 && (state.monitor->verdict() || was_killed(pid()));
    return dying ? std::optional(time) : std::nullopt;
  }
  state.stopped = false;
  state.resumed = time;
  state.tree.resume();
  return time;
}

void Child::leave_its_core() const {
  const int ours = sched_getcpu();
  cpu_set_t allowed;
  if (state_->ending || ours < 0 || last_cpu_of(state_->tree.root()) != ours ||
      sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
    return;
  }
  cpu_set_t others = allowed;
  CPU_CLR(ours, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0)
    sched_setaffinity(0, sizeof allowed, &allowed);
}

bool Child::stayed_stopped() {
  State& state = *state_;
  constexpr int any_news = WSTOPPED | WCONTINUED | WEXITED | WNOHANG | WNOWAIT;
  state.stopped = state.stopped && state.tree.descendants_stayed_stopped() &&
                  wait_for_event(state.tree.root(), any_news).si_pid == 0;
  return state.stopped;
}

bool Child::read_memory(uint64_t address, std::span<std::byte> destination) const {
  return !state_->ending && copy_from_process(state_->tree.root(), address, destination);
}

bool Child::maps_file(uint64_t address, size_t size, int fd) const {
  return !state_->ending && process_maps_file(state_->tree.root(), address, size, fd);
}

std::string Child::output() const { return state_->start_failure + state_->output.text(); }

void Child::clear_output() { state_->output.clear(); }

}  // namespace kb
