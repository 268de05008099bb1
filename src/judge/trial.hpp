#pragma once

#include <optional>

#include "judge/candidate.hpp"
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
  Trial(const Court& court, const TaskSpec& task, const CaseSpec& spec, const Target& target,
        Attempt attempt, CaseRecord& record);

  /// Gives the next attempt, if the record is not final. Every failure ends up in the record.
  std::optional<Attempt> run();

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
  std::optional<Attempt> time(CaseInputs& inputs);
  void run_round(CaseInputs& inputs, size_t calls, Samples& samples);
  void record_failure(Failure failure);

  Court court_;
  const TaskSpec& task_;
  const CaseSpec& spec_;
  const Target& target_;
  Attempt attempt_;
  CaseRecord& record_;
  /// Set up, and not yet played to its end.
  std::optional<Round> round_;
  int warmups_left_ = 0;
  int64_t rounds_ = 0;
  bool has_passed_ = false;
};

}  // namespace kb
