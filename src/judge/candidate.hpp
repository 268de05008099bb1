#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/worker_process.hpp"
#include "submission/source.hpp"

namespace kb {

/// The untrusted worker with the submission in it. It is replaced after any fault.
class Candidate {
 public:
  /// `site` is where the wheel will have been installed by the first use; empty for the
  /// environment's own `cann_bench`.
  Candidate(Workbench& workbench, fs::path site);

  /// Imports the submission if this worker has not. Throws CaseError.
  const Exports& exports();

  /// Gives the next case its time.
  void begin_case();

  /// All that comes before a call with these keywords: the import, a matcher's search, a model's
  /// construction. Throws CaseError.
  void load(const Target& target, const Json& keywords);

  /// Throws CaseError if the operator raises, dies, runs out of time or breaks a rule.
  Returned call(const Target& target, const Arguments& arguments);

  /// The rules that were broken in this case under `--torch-op-guard-mode warn`.
  const std::vector<std::string>& warnings() const { return warnings_; }

  Worker& worker() { return process_->worker; }

  /// Where the worker can write.
  const fs::path& scratch() const { return process_->scratch.path(); }

  /// Whether the next case will get another worker. Each model has its own: files that were
  /// written apart may define the same operators, or change PyTorch's settings.
  bool needs_replacing() { return !process_ || spoilt_ || has_model_ || !worker().usable(); }

  void restart();

 private:
  void import_once();
  void import_submission();
  double import_seconds() const;
  Json ask_submission(const Json& request, const std::string& subject, double timeout_seconds);
  void open_matcher();
  Exports match_every_task();
  /// Adds the task to `loaded_` or to `load_failures_`. Gives the cause if it has no answer at all.
  std::optional<std::string> match(const std::string& task_id);
  void build_model(const Target& target, const Json& keywords);
  Returned call_loaded(const std::string& name, const Arguments& arguments);

  Workbench& workbench_;
  fs::path site_;
  std::optional<WorkerProcess> process_;
  std::optional<Exports> exports_;
  /// What stage_for_candidate() left in the site.
  Json script_;
  /// The tasks for which the matcher failed, by id.
  std::map<std::string, Failure> load_failures_;
  /// Those whose operator this worker has. A replacement gets only those that it needs.
  std::set<std::string> loaded_;
  bool has_imported_ = false;
  bool has_model_ = false;
  bool spoilt_ = false;
  double seconds_left_ = 0;
  std::vector<std::string> warnings_;
};

/// Puts the source's files and script into the site, if it has a script.
void stage_for_candidate(const Source& source, const fs::path& site);

/// The keywords of the golden's call, as the candidate gets them: without a model's constructor,
/// and by position for the first parameter of a plugin's golden if that is named `input`.
Json candidates_keywords(Json keywords, const Target& target, const BenchConfig& bench);

/// As in "torch.ops.cann_bench.exp".
std::string name_of(const Target& target);

}  // namespace kb
