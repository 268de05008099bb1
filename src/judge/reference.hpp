#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/worker_process.hpp"
#include "suite/binding.hpp"

namespace kb {

struct Golden {
  std::vector<Parameter> parameters;
  bool has_oracle = false;
  bool has_bench = false;
  bool has_get_input = false;
  bool has_get_output = false;
  bool has_validator = false;
  /// It comes from a Python golden loader, whose `get_input` may ask for the case's spec.
  bool is_from_plugin = false;
  /// It is a model of KernelBench, whose `get_input` makes all inputs from nothing.
  bool is_model = false;
  /// Covers the code and the libraries that its results depend on.
  Digest digest;
};

enum class Function {
  golden,
  oracle,
  bench,
  get_input,
  get_output,
  validator,
  trace,
  matmul_rates,
  /// A Python checker.
  check
};

/// The trusted worker, with one task loaded at a time. It is replaced when it dies.
class Reference {
 public:
  explicit Reference(Workbench& workbench);

  /// Takes effect at the next use.
  void switch_to(GoldenSource source);

  /// Throws the task's CaseError if it cannot be loaded.
  const Golden& golden();
  Function native_function() { return golden().has_bench ? Function::bench : Function::golden; }

  Call describe_call(Function function, Precision precision, uint64_t seed) const;

  /// Throws the task's CaseError if the function raises, or returns a tensor we cannot read.
  Returned call(const Call& call, const Arguments& arguments);

  Worker& worker();

  /// What the user should know about the task's golden.
  const std::set<std::string>& warnings() const { return warnings_; }
  void warn(std::string warning) { warnings_.insert(std::move(warning)); }

  /// Where the worker writes.
  const fs::path& scratch() const { return process_->scratch.path(); }

  /// Gives back the memory that the worker has kept.
  void restart();
  /// Ends the worker. The next use would start another.
  void dismiss() { process_.reset(); }

 private:
  Golden load();

  Workbench& workbench_;
  std::optional<WorkerProcess> process_;
  GoldenSource source_;
  std::optional<Golden> golden_;
  /// A golden that hangs on import must not do so again for each case.
  std::optional<Failure> load_failure_;
  std::set<std::string> warnings_;
  bool loaded_ = false;
};

/// The files beside a task's golden that `wanted` accepts by name, in order; or the task's
/// only file.
std::vector<fs::path> task_files(const fs::path& directory, bool (*wanted)(const fs::path&));

/// What a golden in `directory` may import or read, as late as when it is called.
std::vector<fs::path> golden_files(const fs::path& directory, const Settings& settings);

}  // namespace kb
