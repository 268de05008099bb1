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

  explicit MemoryBudget(double bytes, size_t stations = 1) : bytes_(bytes), stations_(stations) {}

  /// Null if the bytes are not free now.
  Share try_take(double bytes);
  Share take(double bytes);
  /// Never waits: for a case in hand that turns out to need more or less than was guessed.
  Share take_anyway(double bytes);

  /// Whether a station's workers may keep what a case of `bytes` took: if that is little, or if the
  /// largest case so far would fit into what the host has free all the same.
  bool may_keep(double bytes, size_t free_bytes);

 private:
  bool has_room(double bytes) const { return holders_ == 0 || held_ + bytes <= bytes_; }
  Share hand_out(double bytes);

  double bytes_;
  size_t stations_;
  double held_ = 0;
  double largest_ = 0;
  size_t holders_ = 0;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace kb
