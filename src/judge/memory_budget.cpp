#include "judge/memory_budget.hpp"

namespace kb {

MemoryBudget::Share MemoryBudget::try_take(double bytes) {
  const std::scoped_lock lock(mutex_);
  return has_room(bytes) ? hand_out(bytes) : nullptr;
}

MemoryBudget::Share MemoryBudget::take(double bytes) {
  std::unique_lock lock(mutex_);
  freed_.wait(lock, [&] { return has_room(bytes); });
  return hand_out(bytes);
}

MemoryBudget::Share MemoryBudget::hand_out(double bytes) {
  held_ += bytes;
  ++holders_;
  return {this, [this, bytes](const void*) {
            const std::scoped_lock lock(mutex_);
            held_ = --holders_ == 0 ? 0 : held_ - bytes;
            freed_.notify_all();
          }};
}

}  // namespace kb
