#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace kb {

/// Seconds of wall time spent on one activity. The phases of a run do not overlap.
struct Phase {
  std::string name;
  double seconds = 0;
};

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Accounts for all the wall time of the thread that made it. Scopes on others do nothing.
class PhaseClock {
 public:
  /// Charges its lifetime, less that of the scopes inside it, to the phase of that name.
  class Scope {
   public:
    Scope(PhaseClock& clock, std::string_view name);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    PhaseClock& clock_;
    /// Absent on another thread.
    std::optional<size_t> outer_;
  };

  std::vector<Phase> phases();

 private:
  void switch_to(size_t phase);

  std::thread::id owner_ = std::this_thread::get_id();
  Stopwatch watch_;
  double charged_ = 0;
  size_t current_ = 0;
  std::vector<Phase> phases_{{"other"}};
};

}  // namespace kb
