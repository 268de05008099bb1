#pragma once

// What an evaluation found. Reports are made from these and nothing else.

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "accuracy/result.hpp"
#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/phases.hpp"

namespace kb {

struct OutputRecord {
  /// The position among the flattened outputs.
  size_t index = 0;
  std::string name;
  DType dtype = DType::float32;
  OutputResult result;
};

struct KernelTime {
  std::string name;
  double microseconds = 0;
};

/// The parts of a time that comes from a card's profile.
struct CardTiming {
  double kernel_us = 0;
  /// The candidate's own copies, on the card or to and from it.
  double copy_us = 0;
  /// The judge's clock, less what it shows for a call that does nothing.
  double wall_us = 0;
  /// The longest ones.
  std::vector<KernelTime> kernels;
  /// See Accelerator::strategy_figures().
  Json figures = Json::object();
};

/// Microseconds by the judge's clock, less `overhead_us`; on a card, by its profile.
struct Timing {
  /// What is scored: the median, unless `flags` says otherwise.
  double elapsed_us = 0;
  double median_us = 0;
  /// The interquartile range.
  double spread_us = 0;
  /// The call whose outputs were checked.
  double checked_us = 0;
  /// What the clock added to control calls of a known length.
  double overhead_us = 0;
  std::vector<double> samples_us;
  /// "noisy", "retimed", "checked_call_reported", "below_hardware_bound", "constant_replaced" or
  /// "host_time_far_above_device_time".
  std::vector<std::string> flags;
  /// The inputs that had the same values in every call.
  std::vector<std::string> repeated_inputs;
  std::optional<CardTiming> on_card;
};

struct AnchorRecord {
  std::optional<double> baseline_us;
  /// A measured baseline before its cap.
  std::optional<double> baseline_raw_us;
  std::optional<double> t_hw_us;
  /// "measured", the name of a metadata file, or empty where there is no value.
  std::string baseline_source;
  std::string t_hw_source;
};

struct CaseRecord {
  /// As in "level1/exp_1".
  std::string id;
  int64_t number = 0;
  /// As in "float16[2, 3], int64[4]".
  std::string inputs;
  /// As in "dim=-1, k=8".
  std::string attrs;
  std::string note;
  /// Drawn from the key, so all that describes it is a secret.
  bool hidden = false;
  std::chrono::system_clock::time_point finished;
  /// Absent on a pass.
  std::optional<Failure> failure;
  /// Empty if no values were compared.
  std::vector<OutputRecord> outputs;
  /// Absent for a failure, under --no-perf, and where the timing was lost.
  std::optional<Timing> timing;
  /// Why a pass has no timing or no anchors although timing was on. Never the candidate's fault.
  std::optional<Failure> timing_failure;
  AnchorRecord anchors;
  /// What the user should know although the case did not fail on it.
  std::vector<std::string> warnings;
  /// Where it ran, as in "npu:3". Empty for the run's device.
  std::string device;
};

struct OperatorRecord {
  /// The task id, as in "level1/exp".
  std::string id;
  std::string name;
  std::string category;
  int level = 1;
  /// What was called, as in "torch.ops.cann_bench.exp".
  std::string target;
  /// The compiler's diagnostics, if the build, the install or the import failed.
  std::string compilation_error;
  /// Why the task's files could not be read. Such an operator may have no cases.
  std::string task_error;
  std::vector<CaseRecord> cases;
};

struct RunRecord {
  std::string bench;
  std::string checker;
  /// As in "cpu".
  std::string device;
  /// The stem of this hardware's metadata file.
  std::string hardware;
  /// A digest of the task files that were used.
  std::string tasks_version;
  /// The whole suite, selected or not: see describe_suite().
  Json suite;
  /// The source directory, or empty for the installed package.
  std::string submission;
  std::chrono::system_clock::time_point started;
  bool timed = true;
  bool built = true;
  /// Ended by a signal; the cases that had not finished are lost to the harness.
  bool interrupted = false;
  /// The operators of the whole suite, submitted or not.
  size_t suite_operators = 0;
  /// How many hidden cases of each operator were asked for.
  int hidden_per_operator = 0;
  /// The public seed, or nothing if the inputs came from a secret key.
  std::optional<int64_t> public_seed;
  std::string key_fingerprint;
  /// Labels from the command line.
  std::string agent_skill;
  std::string base_model;
  std::string harness;
  /// Strings under any of the keys npu, cpu, cann, driver, pytorch, pytorch_npu, torchvision,
  /// python and os.
  Json environment = Json::object();
  /// Scalars by name, such as warmup, repeat, input_dist, golden_precision and sandbox.
  Json settings = Json::object();
  /// Problems that belong to no operator of this run.
  std::vector<std::string> warnings;
  double wall_seconds = 0;
  std::vector<Phase> phases;
  std::vector<OperatorRecord> operators;
};

}  // namespace kb
