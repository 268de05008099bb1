#include "process/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <mutex>

namespace kb {
namespace {

std::atomic<bool> interrupt_seen = false;
std::mutex interrupt_mutex;
int interrupt_scopes = 0;
struct sigaction previous_on_interrupt;
struct sigaction previous_on_terminate;

}  // namespace

InterruptScope::InterruptScope() {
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
  if (--interrupt_scopes > 0) return;
  sigaction(SIGINT, &previous_on_interrupt, nullptr);
  sigaction(SIGTERM, &previous_on_terminate, nullptr);
  interrupt_seen = false;
}

bool interrupted() { return interrupt_seen; }

void interrupt() { interrupt_seen = true; }

}  // namespace kb
