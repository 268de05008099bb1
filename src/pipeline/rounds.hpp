#pragma once

#include <functional>

#include "pipeline/generator.hpp"
#include "pipeline/round_judge.hpp"
#include "pipeline/standings.hpp"

namespace kb {

/// Takes a line about what has happened. Never called from two threads at once.
using PipelineLog = std::function<void(const std::string&)>;

/// What all samples of a run share.
struct Campaign {
  const PipelineConfig& config;
  const RunPlan& plan;
  const RunDirectory& directory;
  const std::vector<Assignment>& assignments;
  const FileSet& templates;
  const std::string& hardware;
  const DraftGenerator& generator;
  const RoundJudge& judge;
  MachineGate& gate;
  const PipelineLog& log;
};

/// Runs every round that has no result yet, until the token budget is spent. After a failure that
/// concerns the whole run, replies under way are still awaited and kept; then it is thrown.
void run_rounds(const Campaign& campaign);

}  // namespace kb
