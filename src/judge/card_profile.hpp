#pragma once

// Times on a card come from the vendor's profiler. Reading a profile takes seconds, so one spans
// many cases, and a case's time is known only once that profile has ended.

#include <vector>

#include "judge/timing.hpp"
#include "judge/workbench.hpp"
#include "profile/attribution.hpp"

namespace kb {

/// The timed calls of a case, as positions in Worker::card_calls().
struct CardCalls {
  std::vector<size_t> all;
  std::vector<size_t> checked;
};

/// One profile in a worker that has a card.
class CardProfile {
 public:
  /// Starts it. Throws BadProfile.
  CardProfile(Workbench& workbench, Worker& worker, const fs::path& scratch);

  size_t call_count(const Worker& worker) const { return worker.card_calls().size() - first_call_; }

  /// Ends and reads it. `site` is where the submission is installed. Throws BadProfile.
  void finish(Worker& worker, const fs::path& site);

  // After finish(). Both throw BadProfile if the profile is not whole for these calls.
  std::vector<CallWork> work_of(const std::vector<size_t>& calls) const;
  Measured measure(const CardCalls& calls) const;

 private:
  Workbench& workbench_;
  fs::path directory_;
  size_t first_call_;
  std::vector<double> walls_us_;
  std::vector<CallWork> calls_;
};

/// What the calls did that the submission rules forbid, whatever the guard's mode. Empty if
/// nothing.
std::string computed_elsewhere(const std::vector<CallWork>& calls, bool may_be_idle);

/// Likewise for what the guard's mode governs.
std::string borrowed_kernel(const std::vector<CallWork>& calls);

}  // namespace kb
