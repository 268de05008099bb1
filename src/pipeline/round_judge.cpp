#include "pipeline/round_judge.hpp"

#include <algorithm>

#include "judge/journal.hpp"
#include "judge/plan.hpp"
#include "pipeline/feedback.hpp"
#include "pipeline/generator.hpp"
#include "process/interrupt.hpp"
#include "report/report.hpp"
#include "tools/submission_check.hpp"

namespace kb {
namespace {

class UnheardProgress final : public Progress {
 public:
  void note(std::string_view /*text*/) override {}
  void planned(size_t /*cases*/) override {}
  void finished(const CaseRecord& /*record*/) override {}
};

void throw_if_interrupted() {
  if (interrupted()) throw GenerationError(GenerationError::Reach::run, "interrupted");
}

/// Whether a failed card or a full disk has left it open if the submission is right.
bool awaits_the_machine(const RunRecord& run) {
  const auto is_own_failure = [](const CaseRecord& item) {
    return item.failure && item.failure->fault == Fault::candidate;
  };
  return run.built && is_worth_resuming(run) &&
         std::ranges::none_of(run.operators.at(0).cases, is_own_failure);
}

/// An operator that exists and does nothing.
std::string stand_in_for(const Assignment& assignment) {
  if (assignment.is_model) {
    return "import torch\nclass ModelNew(torch.nn.Module):\n"
           "    def __init__(self, *_, **__): super().__init__()\n"
           "    def forward(self, *_, **__): pass\n";
  }
  return fmt::format("\nglobals()[{}] = lambda *_, **__: None\n",
                     to_text(assignment.task.spec.function_name));
}

}  // namespace

Settings RoundJudge::settings_for(const Assignment& assignment, const fs::path& source) const {
  Settings settings = settings_;
  settings.source_dir = source;
  // Feedback quotes the submission's exceptions, which could show the next round its inputs.
  if (!settings.seed) settings.seed = -1;
  settings.filter.operators = {assignment.task.spec.id};
  // A case that only other tasks have would be an error here.
  std::erase_if(settings.filter.case_numbers, [&](int64_t number) {
    return std::ranges::count(assignment.task.cases, number, &CaseSpec::number) == 0;
  });
  return settings;
}

RunRecord RoundJudge::evaluate_with(const Settings& settings) const {
  const auto machine = gate_.take();
  throw_if_interrupted();
  UnheardProgress progress;
  Evaluated evaluated = evaluate(settings, registries_, progress);
  remove_journal(evaluated.journal);
  throw_if_interrupted();
  return std::move(evaluated.run);
}

RunRecord RoundJudge::evaluate_one(const Assignment& assignment, const fs::path& source) const {
  RunRecord run = evaluate_with(settings_for(assignment, source));
  if (awaits_the_machine(run)) {
    throw GenerationError(GenerationError::Reach::sample,
                          "cases were lost to a failed card or a full disk");
  }
  return run;
}

Json RoundJudge::report_of(const RunRecord& run, const std::string& name) const {
  const std::string& scheme = settings_.bench.scoring_scheme;
  return make_report(run, name, scheme, *registries_.schemes.get(scheme));
}

std::vector<std::string> RoundJudge::interface_problems(const Assignment& assignment,
                                                        const fs::path& source) const {
  // Only a cann_bench package can be read without running it.
  if (settings_.bench.matcher != "cann" || !fs::exists(source / assignment.entry_file())) return {};
  Settings settings = settings_for(assignment, source);
  settings.timed = false;
  const auto machine = gate_.take();
  throw_if_interrupted();
  UnheardProgress progress;
  const Findings findings = check_submission(settings, registries_, false, progress);
  throw_if_interrupted();
  std::vector<std::string> problems;
  for (const Finding& finding : findings.all()) {
    if (finding.kind == Finding::Kind::problem) problems.push_back(finding.text);
  }
  return problems;
}

RoundResult RoundJudge::judge_round(const Assignment& assignment, const fs::path& round,
                                    std::vector<std::string> problems) const {
  const fs::path source = round / "submission";
  Json report;
  if (problems.empty()) {
    try {
      report = report_of(evaluate_one(assignment, source), assignment.name);
    } catch (const InputError& error) {
      // Any other refusal, as of a card that has gone, is not the author's fault.
      if (!std::string_view(error.what()).starts_with(unmatched_submission)) throw;
      problems.emplace_back(error.what());
    }
  }

  RoundResult result;
  if (!report.is_null()) {
    result = result_of_report(report);
    write_reports(report, round / "report", default_description(settings_.installation));
  }
  if (result.stage != RoundResult::Stage::judged) {
    if (settings_.timed) result.score = 0;
    // A wrong name or keyword would otherwise wait behind the other problems for another round.
    std::ranges::move(interface_problems(assignment, source), std::back_inserter(problems));
  }
  write_file(round / "feedback.md", describe_results(problems, report));
  store_result(round, result);
  return result;
}

RunRecord RoundJudge::try_machine(const Assignment& assignment, FileSet files) const {
  if (!assignment.optimises) files[assignment.entry_file()].content += stand_in_for(assignment);
  const TemporaryDirectory scratch;
  Settings settings = settings_for(assignment, scratch.path() / "submission");
  write_file_set(settings.source_dir, files);
  settings.timed = false;
  settings.hidden = 0;
  const auto& cases = assignment.task.cases;
  settings.filter.case_numbers.assign(1, std::ranges::find(cases, "", &CaseSpec::error)->number);
  RunRecord run = evaluate_with(settings);
  if (!run.built) {
    throw InputError("{} does not build here, so nothing was generated:\n{}",
                     assignment.optimises ? "the starting submission"
                                          : "the example of the target " + assignment.target->name,
                     run.operators.at(0).compilation_error);
  }
  return run;
}

}  // namespace kb
