#include "judge/scheduler.hpp"

#include <algorithm>
#include <future>

#include "judge/footprint.hpp"
#include "judge/ranks.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

/// Fills `operators` with blank records and those of the journal, and gives what is left to do.
std::vector<Job> plan_jobs(const Schedule& schedule, const Journal& journal,
                           std::vector<OperatorRecord>& operators) {
  operators.reserve(schedule.plan.size());
  std::vector<Job> jobs;
  for (const PlannedTask& planned : schedule.plan) {
    OperatorRecord& result = operators.emplace_back(blank_record(*planned.task));
    result.target = name_of(planned.target);
    for (size_t i = 0; i < result.cases.size(); ++i) {
      const CaseSpec& spec = planned.task->cases[i];
      CaseRecord& record = result.cases[i];
      const CaseRecord* earlier = journal.find(spec.id);
      if (earlier != nullptr && is_final(*earlier)) {
        record = *earlier;
        continue;
      }
      // A metadata file knows cases by number, and means the public ones.
      if (!spec.hidden) {
        record.anchors = shipped_anchors(schedule.anchors.find(planned.task->spec, spec));
      }
      Job& job = jobs.emplace_back(Job{&planned, &spec, &record});
      if (earlier != nullptr && !earlier->failure) job.verdict = *earlier;
    }
  }
  return jobs;
}

bool has_failed_case(const OperatorRecord& result) {
  return std::ranges::any_of(result.cases, [](const CaseRecord& record) {
    return record.failure && record.failure->fault == Fault::candidate;
  });
}

/// The host's work is what takes time, and it goes with the bytes. An operator's cases stay
/// together, so that its golden is loaded once.
void put_longest_first(std::vector<Job>& jobs) {
  std::map<const PlannedTask*, double> totals;
  std::map<const CaseSpec*, double> costs;
  for (const Job& job : jobs) totals[job.planned] += costs[job.spec] = Footprint(*job.spec).bytes();
  std::ranges::stable_sort(jobs, {}, [&](const Job& job) {
    return std::tuple(-totals[job.planned], job.planned, -costs[job.spec]);
  });
}

void run_stations(Fleet& fleet, const Shift& shift) {
  const auto work = [&](Station& station) {
    try {
      station.work(shift);
    } catch (...) {
      // The others would wait for its jobs, or for its card.
      shift.queue.abort(current_failure());
      station.abandon_profile();
    }
  };
  std::vector<std::future<void>> others;
  for (const auto& station : std::span(fleet.stations()).subspan(1)) {
    others.push_back(std::async(std::launch::async, work, std::ref(*station)));
  }
  work(fleet.first());
  for (std::future<void>& other : others) other.get();
}

void run_distributed(Fleet& fleet, const Schedule& schedule, JobQueue& queue, Job& job) {
  if (queue.skip_after_failure(job)) return;
  const TaskSpec& task = job.planned->task->spec;
  std::vector<Card*> cards = fleet.healthy_cards();
  std::erase_if(cards, [&](const Card* card) { return queue.is_retired(card); });
  if (!interrupted()) {
    try {
      const RankSetup setup{fleet.workbench(),
                            cards,
                            schedule.site,
                            schedule.goldens.locate(task),
                            schedule.checker,
                            [&] { return fleet.first().desk().anchors.peaks(); },
                            &fleet.first().desk().reference};
      judge_on_ranks(setup, task, *job.spec, job.planned->target, *job.record);
    } catch (...) {
      job.record->failure = current_failure();
    }
  }
  job.record->finished = std::chrono::system_clock::now();
  queue.finish(job);
}

/// After the stations have run dry. Whether they may have something to do again.
bool find_more_work(Fleet& fleet, const Schedule& schedule, JobQueue& queue) {
  if (const Card* spare = queue.needs_card() ? fleet.add_spare_card() : nullptr) {
    queue.add_card(spare);
    return true;
  }
  const std::vector<Job*> distributed = queue.take_distributed();
  for (Job* job : distributed) run_distributed(fleet, schedule, queue, *job);
  return !distributed.empty();
}

}  // namespace

void run_plan(Fleet& fleet, const Schedule& schedule, RunRecord& run, Journal& journal,
              Progress& progress, Dispatcher* dispatcher) {
  const Settings& settings = fleet.workbench().settings;
  std::vector<Job> jobs = plan_jobs(schedule, journal, run.operators);
  if (settings.resume) {
    size_t cases = 0;
    for (const OperatorRecord& result : run.operators) cases += result.cases.size();
    progress.note(fmt::format("Resuming: {} cases are done already", cases - jobs.size()));
  }
  progress.planned(jobs.size());
  if (fleet.stations().size() > 1 || dispatcher != nullptr) put_longest_first(jobs);
  // Saves replacing the worker between them; see Station::judge().
  std::ranges::stable_partition(jobs, [](const Job& job) { return !job.spec->hidden; });
  if (dispatcher != nullptr) {
    std::vector<std::string> ids;
    ids.reserve(jobs.size());
    for (const Job& job : jobs) ids.push_back(job.spec->id);
    dispatcher->planned(run, ids);
  }

  JobQueue queue(std::move(jobs), settings, fleet.cards_in_use(), journal, progress, dispatcher);
  if (std::ranges::any_of(run.operators, has_failed_case)) queue.note_earlier_failure();
  MemoryBudget memory(static_cast<double>(fleet.workbench().memory_bytes), fleet.stations().size());
  const Shift shift{queue, memory, schedule.goldens, schedule.checker};
  try {
    do {
      run_stations(fleet, shift);
    } while (!queue.is_aborted() && find_more_work(fleet, schedule, queue));
  } catch (const std::system_error&) {
    queue.abort(current_failure());
  }
  std::ranges::move(queue.close(), std::back_inserter(run.warnings));
}

}  // namespace kb
