#include "service/runner.hpp"

#include <algorithm>

#include "cluster/cluster.hpp"
#include "judge/plan.hpp"
#include "process/interrupt.hpp"
#include "report/case_json.hpp"
#include "report/escape.hpp"
#include "report/public_view.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"
#include "service/policy.hpp"

namespace kb {
namespace {

constexpr size_t longest_event_message = 500;

/// Tells the submitter what the report will, and the operator of each case that was lost.
class JobProgress final : public Progress {
 public:
  JobProgress(ServiceQueue& queue, const std::string& id, const ScoringScheme& scheme)
      : queue_(queue), id_(id), scheme_(scheme) {}

  void note(std::string_view text) override {
    // Any other note may quote a task or a hidden case.
    for (const char* harmless : {"Evaluating on ", "Building ", "The same build ",
                                 "Resuming: ", "Drawing hidden cases "}) {
      if (!text.starts_with(harmless)) continue;
      const std::string_view shown = text.starts_with("Building ") ? "Building" : text;
      queue_.add_event({{"type", "note"}, {"message", shown}});
    }
  }

  void planned(size_t cases) override { queue_.add_event({{"type", "planned"}, {"cases", cases}}); }

  void finished(const CaseRecord& record) override {
    const std::optional<Failure>& failure = record.failure ? record.failure : record.timing_failure;
    if (failure && failure->fault != Fault::candidate) {
      log_line(fmt::format("{} lost {}: {}", id_, record.id, first_line(failure->message)));
    }
    if (record.hidden) {
      if (has_hidden_.exchange(true)) return;
      queue_.add_event({{"type", "note"}, {"message", "Judging the hidden cases"}});
      return;
    }
    const Json shown = public_case(case_json(record, {}, {}, scheme_));
    const Json& cause = shown[record.failure ? "error_msg" : "performance_error_msg"];
    const std::string message = cause.is_string() ? cause.get<std::string>() : "";
    queue_.add_event({{"type", "case"},
                      {"case_id", record.id},
                      {"status", shown["status"]},
                      {"fault", shown["fault"]},
                      {"elapsed_us", shown["elapsed_us"]},
                      {"message", shortened(first_line(message), longest_event_message)}});
  }

 private:
  ServiceQueue& queue_;
  const std::string& id_;
  const ScoringScheme& scheme_;
  std::atomic<bool> has_hidden_ = false;
};

fs::path source_place(const JobRunner& runner) { return runner.server.reports_dir / "submission"; }

Evaluated evaluate_job(const JobRunner& runner, Settings& settings, Progress& progress) {
  try {
    return runner.ray_address.empty()
               ? evaluate(settings, runner.registries, progress)
               : evaluate_on_ray(runner.ray_address, settings, runner.registries, progress);
  } catch (const InputError&) {
    // The server may have been started again with other settings, tasks or libraries.
    if (!std::exchange(settings.resume, false)) throw;
  }
  return evaluate_job(runner, settings, progress);
}

JobEnding judge_job(const JobRunner& runner, const StoredJob& job) {
  Settings settings = settings_for_client(runner.server, job.order.options, runner.registries);
  settings.source_dir = source_place(runner);
  // Jobs run in order, so the journal that was left behind is this job's.
  settings.resume = job.attempts > 1;
  fs::remove_all(settings.resume ? settings.source_dir : settings.reports_dir);
  unpack_archive(runner.queue.read([&](JobStore& store) { return store.archive(job.id); }),
                 runner.archive_rules, settings.source_dir);

  const std::string& scheme_name = settings.bench.scoring_scheme;
  const auto& scheme = runner.registries.schemes.get(scheme_name);
  JobProgress progress(runner.queue, job.id, *scheme);
  const bool on_board = job.order.on_board && judges_alike(runner.server, settings);
  // An earlier submission may have told its author the inputs that repeat, or the hidden cases.
  if (on_board) settings.seed = -1;
  const RunRecord run = evaluate_job(runner, settings, progress).run;
  for (const std::string& warning : run.warnings) log_line(job.id + ": " + warning);
  return finished_with(make_report(run, job.id, scheme_name, *scheme), job.order.selected_operators,
                       on_board);
}

/// The archive and the options have been checked, so a submission can earn only two refusals: that
/// it exports nothing that is asked for, or lacks the files. Empty for any other.
std::string submissions_own_refusal(std::string_view cause, const fs::path& source) {
  if (const size_t at = cause.find(unmatched_submission); at != std::string_view::npos) {
    return without_directories(cause.substr(at));
  }
  if (!cause.starts_with(source.native())) return "";
  return "the submission" + without_directories(cause.substr(source.native().size()));
}

JobEnding ending_of(const JobRunner& runner, const StoredJob& job) {
  std::string cause;
  try {
    return judge_job(runner, job);
  } catch (const InputError& error) {
    cause = error.what();
    const std::string own = submissions_own_refusal(cause, source_place(runner));
    if (!own.empty()) return failed_by_candidate(own);
  } catch (const std::exception& error) {
    cause = error.what();
  }
  if (!interrupted()) log_line(fmt::format("{}: {}", job.id, cause));
  return failed_by_harness("The server could not evaluate this job; its log has the cause");
}

}  // namespace

void log_line(std::string_view text) { std::fputs((printable(text) + "\n").c_str(), stderr); }

void JobRunner::run() const {
  while (const std::optional<StoredJob> job = queue.take()) {
    const Stopwatch watch;
    const JobEnding ending = ending_of(*this, *job);
    // An interrupted job was cancelled, which has ended it, or the server is stopping.
    const bool is_whole = !interrupted();
    queue.settle(is_whole ? std::optional(ending) : std::nullopt);
    log_line(fmt::format("{} after {:.2f} s: {}", job->id, watch.seconds(),
                         is_whole ? ending.result["message"].get<std::string>() : "interrupted"));
    std::error_code found_by_next_job;
    if (is_whole) fs::remove_all(server.reports_dir, found_by_next_job);
  }
}

}  // namespace kb
