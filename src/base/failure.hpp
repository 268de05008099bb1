#pragma once

#include <fmt/format.h>

#include <exception>
#include <string>

namespace kb {

/// Whose fault a failure was.
enum class Fault { candidate, task, harness };

enum class FailureType {
  precision_mismatch,
  compile_runtime_error,
  timeout,
  oom_killed,
  subprocess_failure,
  /// The submission did not build, install or import, so the case never ran.
  build_failed,
  /// The case was malformed, too large or interrupted, or its golden failed.
  skipped,
  /// No card was left that could run the case.
  cascade_device,
  /// An earlier case failed, and the run was to stop there.
  not_run,
};

struct Failure {
  Fault fault = Fault::harness;
  FailureType type = FailureType::skipped;
  /// The cause on the first line; a traceback or the end of the process's output may follow.
  std::string message;
};

/// Ends the case in hand.
class CaseError : public std::exception {
 public:
  explicit CaseError(Failure failure) : failure_(std::move(failure)) {}

  /// The candidate broke the interface, or the task or the harness lost the case.
  template <typename... Args>
  CaseError(Fault fault, fmt::format_string<Args...> format, Args&&... args)
      : failure_{
            fault,
            fault == Fault::candidate ? FailureType::compile_runtime_error : FailureType::skipped,
            fmt::format(format, std::forward<Args>(args)...)} {}

  const Failure& failure() const { return failure_; }
  const char* what() const noexcept override { return failure_.message.c_str(); }

 private:
  Failure failure_;
};

inline Failure lost_to_interruption() {
  return {Fault::harness, FailureType::skipped, "the run was interrupted"};
}

inline Failure not_run_after_failure() {
  return {Fault::candidate, FailureType::not_run, "not run, since an earlier case failed"};
}

/// What the exception that is being handled means for the case in hand.
Failure current_failure();

}  // namespace kb
