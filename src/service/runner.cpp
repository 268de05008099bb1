#include "service/runner.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/cluster.hpp"
#include "judge/plan.hpp"
#include "process/interrupt.hpp"
#include "report/case_json.hpp"
#include "report/escape.hpp"
#include "report/public_view.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"
#include "service/input_keys.hpp"
#include "service/policy.hpp"

namespace kb {
namespace {

constexpr size_t longest_event_message = 500;
/// A job under which a cluster has failed this often may well be the cause.
constexpr int most_breakdowns_per_job = 3;
constexpr double longest_outage_pause_seconds = 30;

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

/// The archive and the options have been checked, so a submission can earn only two refusals: that
/// it exports nothing that is asked for, or lacks the files. Empty for any other.
std::string submissions_own_refusal(std::string_view cause, const fs::path& source) {
  if (const size_t at = cause.find(unmatched_submission); at != std::string_view::npos) {
    return without_directories(cause.substr(at));
  }
  if (!cause.starts_with(source.native())) return "";
  return "the submission" + without_directories(cause.substr(source.native().size()));
}

struct JobAttempt {
  enum class Setback {
    none,
    /// The cluster could not take the job.
    outage,
    /// It failed while it had the job.
    breakdown,
  };

  JobEnding ending;
  Setback setback = Setback::none;
};

class JobRunner {
  using Setback = JobAttempt::Setback;

 public:
  JobRunner(ServiceQueue& queue, const ServiceOptions& options, const Settings& server,
            const Registries& registries)
      : queue_(queue),
        options_(options),
        server_(server),
        registries_(registries),
        keys_(server, uses_ray() ? "" : options.data_dir / "running-batch.scratch",
              options.reuses_inputs) {}

  void run(const StoredJob& job) {
    const Stopwatch watch;
    const bool has_followers =
        queue_.read([&](JobStore& store) { return store.has_followers(job); });
    const auto [ending, setback] = attempt(job, has_followers);
    // An interrupted job was cancelled, which has ended it, or the server is stopping.
    const bool is_final = !interrupted() && !waits_out(job, setback);
    queue_.settle(ending, is_final);
    log_line(fmt::format("{} after {:.2f} s: {}", job.id, watch.seconds(),
                         is_final ? ending.result["message"].get<std::string>() : "not finished"));
    if (!is_final) return;
    std::error_code found_by_next_job;
    fs::remove_all(server_.reports_dir, found_by_next_job);
    if (!has_followers) keys_.forget();
  }

 private:
  bool uses_ray() const { return !options_.ray_address.empty(); }

  /// Whether the job is to be tried again, for which it is then time.
  bool waits_out(const StoredJob& job, Setback setback) {
    if (std::exchange(last_job_, job.id) != job.id) breakdowns_ = setbacks_ = 0;
    if (setback == Setback::breakdown) ++breakdowns_;
    if (setback == Setback::none || breakdowns_ == most_breakdowns_per_job) return false;
    queue_.add_event({{"type", "note"}, {"message", "Waiting for the cluster"}});
    queue_.pause(std::min(std::ldexp(1.0, setbacks_++), longest_outage_pause_seconds));
    return true;
  }

  JobAttempt attempt(const StoredJob& job, bool has_followers) {
    std::string cause;
    Setback setback = uses_ray() ? Setback::breakdown : Setback::none;
    try {
      return judge(job, has_followers);
    } catch (const ClusterUnavailable& error) {
      cause = error.what();
      setback = Setback::outage;
    } catch (const InputError& error) {
      cause = error.what();
      const std::string own = submissions_own_refusal(cause, source_);
      if (!own.empty()) return {failed_by_candidate(own)};
    } catch (const std::exception& error) {
      cause = error.what();
    }
    if (!interrupted()) log_line(fmt::format("{}: {}", job.id, cause));
    return {failed_by_harness("The server could not evaluate this job; its log has the cause"),
            setback};
  }

  JobAttempt judge(const StoredJob& job, bool has_followers) {
    Settings settings = settings_for_client(server_, job.order.options, registries_);
    settings.source_dir = source_;
    // Jobs run in order, so the journal that was left behind is this job's.
    settings.resume = job.attempts > 1;
    fs::remove_all(settings.resume ? source_ : settings.reports_dir);
    unpack_archive(queue_.read([&](JobStore& store) { return store.archive(job.id); }),
                   options_.archives, source_);

    const bool on_board = job.order.on_board && judges_alike(server_, settings);
    if (on_board) settings.seed = -1;
    keys_.choose(job, has_followers, settings);
    const std::string& scheme_name = settings.bench.scoring_scheme;
    const auto& scheme = registries_.schemes.get(scheme_name);
    JobProgress progress(queue_, job.id, *scheme);
    const RunRecord run = evaluate_job(settings, progress).run;
    for (const std::string& warning : run.warnings) log_line(job.id + ": " + warning);
    return {finished_with(make_report(run, job.id, scheme_name, *scheme),
                          job.order.selected_operators, on_board),
            ran_out_of_nodes(run) ? Setback::breakdown : Setback::none};
  }

  Evaluated evaluate_job(Settings& settings, Progress& progress) const {
    try {
      return uses_ray() ? evaluate_on_ray(options_.ray_address, settings, registries_, progress)
                        : evaluate(settings, registries_, progress);
    } catch (const ClusterUnavailable&) {
      throw;
    } catch (const InputError&) {
      // The server may have been started again with other settings, tasks or libraries.
      if (!std::exchange(settings.resume, false)) throw;
    }
    return evaluate_job(settings, progress);
  }

  ServiceQueue& queue_;
  const ServiceOptions& options_;
  const Settings& server_;
  const Registries& registries_;
  fs::path source_ = server_.reports_dir / "submission";
  InputKeys keys_;
  /// The counts are this job's.
  std::string last_job_;
  int setbacks_ = 0;
  int breakdowns_ = 0;
};

}  // namespace

void log_line(std::string_view text) { std::fputs((printable(text) + "\n").c_str(), stderr); }

void run_jobs(ServiceQueue& queue, const ServiceOptions& options, const Settings& server,
              const Registries& registries) {
  JobRunner runner(queue, options, server, registries);
  while (const std::optional<StoredJob> job = queue.take()) runner.run(*job);
}

}  // namespace kb
