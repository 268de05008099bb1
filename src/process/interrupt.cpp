#include "process/interrupt.hpp"

#include <atomic>

namespace kb {
namespace {

std::atomic<bool> interrupt_seen = false;
std::atomic<int> interrupt_scopes = 0;

}  // namespace

InterruptScope::InterruptScope() {
  ++interrupt_scopes;
  struct sigaction action{};
  action.sa_handler = [](int) { interrupt_seen = true; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, &previous_interrupt_);
  sigaction(SIGTERM, &action, &previous_terminate_);
}

InterruptScope::~InterruptScope() {
  sigaction(SIGINT, &previous_interrupt_, nullptr);
  sigaction(SIGTERM, &previous_terminate_, nullptr);
  if (--interrupt_scopes == 0) interrupt_seen = false;
}

bool interrupted() { return interrupt_seen; }

void interrupt() { interrupt_seen = true; }

}  // namespace kb
