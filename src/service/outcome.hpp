#pragma once

#include <string>

#include "base/json.hpp"

namespace kb {

/// How a job ended.
struct JobEnding {
  /// "finished", which alone has a whole report, "failed" or "cancelled".
  std::string state;
  /// What the submitter is told: `reward`, `fault`, `message` and, from a report, its totals.
  Json result;
  /// The whole one, secrets included, as text.
  std::string report;
  /// For the boards, or empty if the run is on none.
  std::string summary;
};

/// The reward runs from 0 to 1, and is null if a task or the harness lost any part of the run. It
/// is the score's share of the full marks, or without timing the share of cases passed. Each of the
/// `selected_operators` that the submission left out counts as 0, so that it pays to try them all.
/// Of public and hidden cases the lower share counts, so that fitting the former earns nothing.
JobEnding finished_with(const Json& report, size_t selected_operators, bool on_board);
/// Without a report. The reward is 0.
JobEnding failed_by_candidate(std::string_view message);
/// Without a report or a reward.
JobEnding failed_by_harness(std::string_view message);
JobEnding ended_by_cancelling();

}  // namespace kb
