#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>

namespace kb {

/// Keeps the cases that are in hand at once within the host's memory. One alone always fits.
class MemoryBudget {
 public:
  /// Gives its bytes back when it is destroyed.
  using Share = std::shared_ptr<const void>;

  explicit MemoryBudget(double bytes) : bytes_(bytes) {}

  /// Null if the bytes are not free now.
  Share try_take(double bytes);
  Share take(double bytes);

 private:
  bool has_room(double bytes) const { return holders_ == 0 || held_ + bytes <= bytes_; }
  Share hand_out(double bytes);

  double bytes_;
  double held_ = 0;
  size_t holders_ = 0;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace kb
