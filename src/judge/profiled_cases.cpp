#include "judge/profiled_cases.hpp"

#include <algorithm>

#include "process/interrupt.hpp"

namespace kb {
namespace {

// An operator has 20 cases. With many cards each gets a few of them, and goes on to the next.
constexpr size_t fewest_cases_per_profile = 20;
// Keeps a profile's files small, and what a crash can lose.
constexpr size_t most_calls_per_profile = 4000;

constexpr int profile_retries = 2;

}  // namespace

ProfiledCases::ProfiledCases(Workbench& workbench, Candidate& candidate, fs::path site)
    : workbench_(workbench), candidate_(candidate), site_(std::move(site)) {
  {
    const PhaseClock::Scope phase(workbench.clock, "waiting for a card");
    turn_ = std::unique_lock(workbench.card->profiled);
  }
  try {
    profile_.emplace(workbench, candidate.worker(), candidate.scratch());
  } catch (const BadProfile& error) {
    loss_ = error.what();
  }
}

bool ProfiledCases::is_due_before(const Job& next) const {
  if (profile_ && profile_->call_count(candidate_.worker()) >= most_calls_per_profile) return true;
  // The worker writes the names and errors in a profile, and those of public cases are shown.
  if (next.spec->hidden && !cases_.empty() && !cases_.back().job->spec->hidden) return true;
  return cases_.size() >= fewest_cases_per_profile && cases_.back().job->planned != next.planned;
}

void ProfiledCases::end(Desk& desk, const GoldenLoader& goldens, bool follows_failure,
                        const std::function<void(Job&, std::optional<Attempt>)>& decided) {
  finish_profile();
  for (Waiting& waiting : cases_) read_time(waiting, follows_failure);
  if (!interrupted()) measure_baselines(desk, goldens);
  turn_.unlock();
  for (Waiting& waiting : cases_) decided(*waiting.job, waiting.next);
}

void ProfiledCases::finish_profile() {
  if (!profile_) return;
  // Nothing waits for it, and the worker is about to go.
  if (cases_.empty() && candidate_.needs_replacing()) return;
  try {
    profile_->finish(candidate_.worker(), site_);
  } catch (const BadProfile& error) {
    loss_ = error.what();
    profile_.reset();
  }
}

void ProfiledCases::read_time(Waiting& waiting, bool follows_failure) {
  CaseRecord& record = *waiting.job->record;
  const PendingTiming& pending = waiting.pending;
  const std::string& guard_mode = workbench_.settings.bench.guard_mode;
  try {
    if (!profile_) throw BadProfile(loss_);
    const std::vector<CallWork> work = profile_->work_of(pending.calls.all);
    std::string breach = computed_elsewhere(work, pending.may_be_idle);
    if (breach.empty() && guard_mode == "block") breach = borrowed_kernel(work);
    if (!breach.empty()) {
      record.failure = {Fault::candidate, FailureType::compile_runtime_error, breach};
      record.timing_failure.reset();
      return;
    }
    if (const std::string borrowed = borrowed_kernel(work);
        guard_mode == "warn" && !borrowed.empty()) {
      record.warnings.push_back(borrowed);
    }
    waiting.next = conclude(profile_->measure(pending.calls), pending.circumstances, record);
  } catch (const BadProfile& error) {
    note_loss(waiting, error.what(), !follows_failure);
  }
}

void ProfiledCases::note_loss(Waiting& waiting, const std::string& cause, bool counts) {
  Job& job = *waiting.job;
  if (!counts || ++job.lost_profiles <= profile_retries) {
    waiting.next = waiting.pending.circumstances.attempt;
    ++waiting.next->number;
  } else {
    job.record->timing_failure = {
        Fault::harness, FailureType::skipped,
        fmt::format("the profile was lost {} times; the last time, {}", job.lost_profiles, cause)};
  }
}

void ProfiledCases::measure_baselines(Desk& desk, const GoldenLoader& goldens) {
  std::vector<WantedBaseline> wanted;
  for (const Waiting& waiting : cases_) {
    const Job& job = *waiting.job;
    CaseRecord& record = *job.record;
    if (waiting.next || !record.timing || record.timing_failure || record.anchors.baseline_us) {
      continue;
    }
    wanted.push_back(
        {&record, [&desk, &goldens, &job, ranges = waiting.pending.circumstances.ranges] {
           desk.turn_to(*job.planned, goldens);
           return CaseInputs(*desk.workbench, desk.reference, job.planned->task->spec, *job.spec,
                             ranges);
         }});
  }
  desk.anchors.measure_on_card(wanted);
}

}  // namespace kb
