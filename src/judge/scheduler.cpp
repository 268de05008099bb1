#include "judge/scheduler.hpp"

#include <algorithm>

#include "process/interrupt.hpp"

namespace kb {
namespace {

struct Job {
  const PlannedTask* planned;
  const CaseSpec* spec;
  CaseRecord* record;
  Attempt attempt;
};

void replace_worker(Candidate& candidate) {
  try {
    candidate.restart();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The next case tries again, and records the failure.
  }
}

/// Gives the jobs that need another attempt.
std::vector<Job> run_jobs(const Court& court, const std::vector<Job>& jobs,
                          const GoldenLoader& goldens, Journal& journal, Progress& progress) {
  std::vector<Job> again;
  const PlannedTask* loaded = nullptr;
  for (const auto& [planned, spec, record, attempt] : jobs) {
    const TaskSpec& task = planned->task->spec;
    if (std::exchange(loaded, planned) != planned) court.reference.switch_to(goldens.locate(task));
    std::optional<Attempt> next;
    if (!interrupted()) next = Trial(court, task, *spec, planned->target, attempt, *record).run();
    record->finished = std::chrono::system_clock::now();
    if (record->failure) excuse_full_disk(*record->failure, court.candidate);

    if (interrupted()) {
      // The signal has ended the workers, so whatever went wrong is not their fault.
      record->failure = {Fault::harness, FailureType::skipped, "the run was interrupted"};
      record->outputs.clear();
      record->timing.reset();
      record->timing_failure.reset();
    } else if (next) {
      again.push_back({planned, spec, record, *next});
    } else {
      journal.append(*record);
      progress.finished(*record);
    }
  }
  return again;
}

/// A case that the harness lost, to a full disk say, may well work now.
bool is_final(const CaseRecord& record) {
  const std::optional<Failure>& failure = record.failure ? record.failure : record.timing_failure;
  return !failure || failure->fault != Fault::harness;
}

}  // namespace

bool names_full_disk(const Failure& failure) {
  // The second is from Python's tempfile, which tries a directory by writing to it.
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"No space left on device",
                                              "No usable temporary directory"},
      [&](std::string_view sign) { return failure.message.find(sign) != std::string::npos; });
}

void excuse_full_disk(Failure& failure, Candidate& candidate) {
  if (failure.fault != Fault::candidate || !names_full_disk(failure)) return;
  // This frees what the candidate wrote, so that filling the disk is no excuse.
  replace_worker(candidate);
  if (!scratch_disk_is_full()) return;
  failure = {Fault::harness, FailureType::skipped,
             fmt::format("the disk that holds {} is full: {}", fs::temp_directory_path().string(),
                         failure.message)};
}

std::vector<OperatorRecord> run_plan(const Court& court, const std::vector<PlannedTask>& plan,
                                     const GoldenLoader& goldens, const AnchorTable& anchors,
                                     Journal& journal, Progress& progress) {
  std::vector<OperatorRecord> operators;
  operators.reserve(plan.size());
  std::vector<Job> jobs;
  size_t resumed = 0;
  for (const PlannedTask& planned : plan) {
    OperatorRecord& result = operators.emplace_back(blank_record(*planned.task));
    result.target = name_of(planned.target);
    for (size_t i = 0; i < result.cases.size(); ++i) {
      const CaseSpec& spec = planned.task->cases[i];
      CaseRecord& record = result.cases[i];
      if (const CaseRecord* earlier = journal.find(spec.id); earlier && is_final(*earlier)) {
        record = *earlier;
        ++resumed;
      } else {
        // A metadata file knows cases by number, and means the public ones.
        if (!spec.hidden) record.anchors = shipped_anchors(anchors.find(planned.task->spec, spec));
        jobs.push_back({&planned, &spec, &record});
      }
    }
  }
  if (court.workbench.settings.resume) {
    progress.note(fmt::format("Resuming: {} cases are done already", resumed));
  }
  progress.planned(jobs.size());
  while (!(jobs = run_jobs(court, jobs, goldens, journal, progress)).empty()) {
    if (interrupted()) continue;
    progress.note(fmt::format("Timing {} of the cases again in a fresh worker", jobs.size()));
    replace_worker(court.candidate);
  }
  return operators;
}

}  // namespace kb
