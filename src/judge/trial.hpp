#pragma once

#include <optional>

#include "judge/candidate.hpp"
#include "judge/card_profile.hpp"
#include "judge/expected.hpp"
#include "judge/measured_anchors.hpp"
#include "judge/timing.hpp"

namespace kb {

/// Why a case is being timed. Every attempt but the first needs a worker that has not seen it.
struct Attempt {
  int64_t number = 0;
  /// The checked call was slow before. If it is so again, its time is the one reported.
  bool was_slow = false;
  /// The time was under the hardware's bound before.
  bool checks_every_call = false;
  /// The case has been checked as given, and is timed on the default range.
  bool replaces_constants = false;
};

/// An answer that is the same for every draw could be made once and replayed.
bool has_one_answer(const CaseInputs& given, const Expected& expected);

/// How a case came to be timed.
struct Circumstances {
  Attempt attempt;
  CaseInputs::Ranges ranges = CaseInputs::Ranges::as_given;
  std::vector<std::string> repeated_inputs;
};

/// Puts a measurement into the record. Gives the next attempt, if the time cannot be believed yet.
std::optional<Attempt> conclude(Measured measured, const Circumstances& circumstances,
                                CaseRecord& record);

/// A pass on a card, whose time is in a profile that has not ended.
struct PendingTiming {
  Circumstances circumstances;
  CardCalls calls;
  /// The right answer is empty or a view of an input, so it takes no kernel.
  bool may_be_idle = false;
};

/// The parts that stay the same from case to case.
struct Court {
  Workbench& workbench;
  Reference& reference;
  Candidate& candidate;
  AnchorMeter& anchors;
  const Checker& checker;
};

/// One attempt at one case: checks the candidate, times it, and fills in the record.
class Trial {
 public:
  /// `load_task` switches the court's reference to the task.
  Trial(const Court& court, const TaskSpec& task, const CaseSpec& spec, const Target& target,
        Attempt attempt, CaseRecord& record, std::function<void()> load_task);

  /// Draws the first inputs and gets their truth. Leaves the candidate alone, so it may run beside
  /// another trial. Every failure, here and below, ends up in the record.
  void prepare();

  /// Gives the next attempt, if the record is not final.
  std::optional<Attempt> run();

  /// After a pass, a fault that is not the candidate's costs only the time.
  void record_failure(Failure failure);

  const std::optional<PendingTiming>& pending() const { return pending_; }

 private:
  /// One set of known inputs with its truth, and the stack space that they take.
  struct Round {
    Round(Trial& trial, CaseInputs& inputs);

    TensorStack::Frame frame;
    int64_t variant;
    KnownInputs known;
    Expected expected;
  };

  void admit();
  std::optional<Attempt> check_and_time();
  std::optional<Attempt> time(CaseInputs& inputs, CaseInputs::Ranges ranges);
  void sample(CaseInputs& inputs, size_t calls, Samples& samples);
  void run_round(CaseInputs& inputs, size_t calls, Samples& samples);

  Court court_;
  const TaskSpec& task_;
  const CaseSpec& spec_;
  const Target& target_;
  Attempt attempt_;
  CaseRecord& record_;
  std::function<void()> load_task_;
  std::optional<CaseInputs> given_;
  /// Set up, and not yet played to its end.
  std::optional<Round> round_;
  CardCalls card_calls_;
  bool may_be_idle_ = false;
  std::optional<PendingTiming> pending_;
  int warmups_left_ = 0;
  int64_t rounds_ = 0;
  bool has_passed_ = false;
};

}  // namespace kb
