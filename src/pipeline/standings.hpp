#pragma once

// What a run has come to, read from its directory alone, at any moment.

#include <string>
#include <vector>

#include "pipeline/round_result.hpp"
#include "pipeline/run_directory.hpp"
#include "pipeline/usage.hpp"

namespace kb {

/// What a run is to do. Part of its manifest.
struct RunPlan {
  std::vector<std::string> tasks;
  int samples = 1;
  int feedback_rounds = 0;
  bool stops_when_correct = false;

  /// Whether a sample with these rounds behind it gets no more.
  bool is_finished(const std::vector<RoundResult>& rounds) const;
};

Json to_json(const RunPlan& plan);
RunPlan plan_in(const Json& manifest);

struct SampleHistory {
  std::vector<RoundResult> rounds;
  /// Why it could not go on.
  std::string stall;
};

struct BestRound {
  RoundResult result;
  fs::path directory;
  /// Both absent for the starting submission.
  std::optional<int> sample;
  std::optional<int> round;
};

struct TaskHistory {
  std::string name;
  std::optional<RoundResult> start;
  std::vector<SampleHistory> samples;
  /// Of equals, the earliest. Absent until a submission has built.
  std::optional<BestRound> best;
  TokenUsage usage;
};

std::vector<TaskHistory> read_histories(const RunDirectory& directory, const RunPlan& plan);

void store_usage(const fs::path& round, const TokenUsage& usage);
TokenUsage stored_usage(const fs::path& round);

}  // namespace kb
