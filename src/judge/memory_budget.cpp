#include "judge/memory_budget.hpp"

#include <algorithm>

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

MemoryBudget::Share MemoryBudget::take_anyway(double bytes) {
  const std::scoped_lock lock(mutex_);
  return hand_out(bytes);
}

bool MemoryBudget::may_keep(double bytes, size_t free_bytes) {
  const std::scoped_lock lock(mutex_);
  // All stations together keep at most a quarter in this way.
  const bool is_little = bytes <= bytes_ / 4 / static_cast<double>(stations_);
  return is_little || largest_ <= static_cast<double>(free_bytes);
}

MemoryBudget::Share MemoryBudget::hand_out(double bytes) {
  largest_ = std::max(largest_, bytes);
  held_ += bytes;
  ++holders_;
  return {this, [this, bytes](const void*) {
            const std::scoped_lock lock(mutex_);
            held_ = --holders_ == 0 ? 0 : held_ - bytes;
            freed_.notify_all();
          }};
}

}  // namespace kb
