#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/worker_process.hpp"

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

  /// Throws CaseError if the operator raises, dies, runs out of time or breaks a rule.
  Returned call(const Target& target, const Arguments& arguments);

  /// The rules that were broken in this case under `--torch-op-guard-mode warn`.
  const std::vector<std::string>& warnings() const { return warnings_; }

  Worker& worker() { return process_->worker; }

  /// Where the worker can write.
  const fs::path& scratch() const { return process_->scratch.path(); }

  /// Whether the next case will get another worker.
  bool needs_replacing() { return !process_ || spoilt_ || !worker().usable(); }

  void restart();

 private:
  Exports import_submission();

  Workbench& workbench_;
  fs::path site_;
  std::optional<WorkerProcess> process_;
  std::optional<Exports> exports_;
  bool spoilt_ = false;
  double seconds_left_ = 0;
  std::vector<std::string> warnings_;
};

/// As in "torch.ops.cann_bench.exp".
std::string name_of(const Target& target);

}  // namespace kb
