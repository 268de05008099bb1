#include "process/interrupt.hpp"

#include <pthread.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <utility>

namespace kb {
namespace {

std::atomic<bool> interrupt_seen = false;
std::mutex interrupt_mutex;
int interrupt_scopes = 0;
struct sigaction previous_on_interrupt;
struct sigaction previous_on_terminate;

void put_back_handlers() {
  sigaction(SIGINT, &previous_on_interrupt, nullptr);
  sigaction(SIGTERM, &previous_on_terminate, nullptr);
  interrupt_seen = false;
}

/// A fork of our host, such as a worker of a multiprocessing pool, has no run to end. With our
/// handlers it could not be terminated.
void leave_scopes_in_fork() {
  if (std::exchange(interrupt_scopes, 0) > 0) put_back_handlers();
  interrupt_mutex.unlock();
}

}  // namespace

InterruptScope::InterruptScope() {
  [[maybe_unused]] static const int follows_forks = pthread_atfork(
      [] { interrupt_mutex.lock(); }, [] { interrupt_mutex.unlock(); }, leave_scopes_in_fork);
  const std::lock_guard lock(interrupt_mutex);
  if (interrupt_scopes++ > 0) return;
  struct sigaction action{};
  action.sa_handler = [](int) { interrupt_seen = true; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, &previous_on_interrupt);
  sigaction(SIGTERM, &action, &previous_on_terminate);
}

InterruptScope::~InterruptScope() {
  const std::lock_guard lock(interrupt_mutex);
  // This one began before a fork.
  if (interrupt_scopes == 0) return;
  if (--interrupt_scopes == 0) put_back_handlers();
}

bool interrupted() { return interrupt_seen; }

void interrupt() { interrupt_seen = true; }

}  // namespace kb
