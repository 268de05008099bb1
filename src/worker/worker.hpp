#pragma once

// The judge's end of a Python worker (python/kernel_eval/worker).
//
// The two share a mailbox for JSON messages and an arena for input tensors. A worker runs only
// while it answers a request: it writes its reply and stops itself with all its threads. So the
// judge writes inputs and takes outputs while nothing can look at the former or touch the latter,
// and the time from the resume to the stop is all the time that a call had.
//
// Outputs stay where the operator allocated them and are read from the stopped process. Having
// the worker copy them into shared memory would put a copy either inside the timed window or after
// it, where more work could hide.
//
// A call on a card has two more stops: after the inputs have gone to the card, and before the
// outputs come back. The clock runs between those.

#include <functional>
#include <mutex>
#include <random>
#include <string>

#include "base/failure.hpp"
#include "base/phases.hpp"
#include "process/child.hpp"
#include "worker/arguments.hpp"
#include "worker/memory.hpp"
#include "worker/reply.hpp"

namespace kb {

enum class Precision {
  native,
  widened,
  /// Tensors without data, to learn the dtypes of the outputs.
  meta,
};

/// One card of an accelerator.
struct Card {
  /// As in "npu:3".
  std::string device;
  /// Whether calls take turns, as they must in a timed run.
  bool is_exclusive = true;
  /// Held for a call, from the first transfer to the last.
  std::mutex in_use;
  /// Held for the whole of a profile.
  std::mutex profiled;
};

struct Call {
  /// Its name in the worker.
  std::string function;
  /// What messages call it, as in "the golden".
  std::string subject;
  /// The phase that its time is charged to.
  std::string phase;
  double timeout_seconds = 0;
  Precision precision = Precision::native;
  /// For PyTorch's, NumPy's and Python's global generators.
  std::optional<uint64_t> seed;
  /// Where the function gets its tensors; null for the host.
  Card* card = nullptr;
  /// For ranks, which start together. Called just before the clock starts and, on a card, again
  /// before the outputs come back. May throw.
  std::function<void()> meet;
  /// If not, a call on the host has no stop before it, and its `wall_us` is only roughly right.
  bool is_timed = true;
};

struct Returned : CallReply {
  /// The exception that the function raised. There is then no value.
  std::optional<std::string> error;
  /// The submission rules that the call broke.
  std::vector<std::string> violations;
  /// On a card, from the start of the call until the card was idle, without our transfers.
  double wall_us = 0;
  /// With the time that the worker took to get ready for the call.
  double busy_seconds = 0;
};

/// Has a trusted worker spin for so long.
std::pair<Call, Arguments> control_call(double microseconds);

/// All methods throw CaseError, charged to `blame` once the worker has started and to the harness
/// before. The worker is then no longer usable().
class Worker {
 public:
  /// Starts the process, and does not wait for it.
  Worker(Launch launch, Fault blame, size_t arena_bytes, PhaseClock& clock);

  /// Waits for the start, and gives the versions of Python and PyTorch.
  const Json& greeting();

  Json ask(const Json& request, const std::string& subject, double timeout_seconds);

  /// Makes the card PyTorch's current one, and gives the chip's name under "chip", with versions.
  const Json& attach(const Card& card);

  Returned call(const Call& call, const Arguments& arguments);

  /// Copies an output of the last call, casting it on the way.
  void take(const RemoteTensor& tensor, DType dtype, std::byte* destination);

  /// Whether any output of the last call shares memory with its inputs.
  bool aliases_inputs(const std::vector<RemoteTensor>& tensors) const;

  /// The judge's clock, in microseconds, for each call on a card so far.
  const std::vector<double>& card_calls() const { return card_calls_; }

  /// What the judge's clock adds to a call that is known to take `call_us`. For trusted workers.
  double overhead_us(double call_us);

  /// Gives a worker that was started ahead to the run that takes it.
  void charge_to(PhaseClock& clock) { clock_ = &clock; }

  Child& process() { return child_; }

  /// False also if it was killed while it waited for the next request.
  bool usable() { return usable_ && (!greeting_ || child_.stayed_stopped()); }

 private:
  struct Placement;

  Placement place_inputs(const Arguments& arguments, Precision precision);
  void write_inputs(const Arguments& arguments, Precision precision, const Placement& placement);
  void finish_on_card(const Call& call, size_t input_bytes, Returned& returned);
  double run_function(const Call& call, Returned& returned);
  double run_phase(const Call& call, const std::string& phase_name, Returned& returned);
  void read_result(const Call& call, Returned& returned);
  void post(const Json& request);
  double run_until_reply(const std::string& subject, double timeout_seconds);
  Clock::time_point await_stop(const std::string& subject, double timeout_seconds);
  template <typename Reader>
  auto read_reply(const std::string& subject, Reader reader);
  [[noreturn]] void fail(FailureType type, const std::string& message);

  Fault blame_;
  PhaseClock* clock_;
  Descriptor mailbox_file_;
  Descriptor arena_file_;
  Mapping mailbox_;
  Mapping arena_;
  Child child_;
  std::optional<Json> greeting_;
  std::optional<Json> card_facts_;
  std::vector<double> card_calls_;
  /// What the worker said of the last call, if that was on a card.
  std::optional<bool> aliased_on_card_;
  std::minstd_rand placement_{std::random_device{}()};
  bool usable_ = true;
};

}  // namespace kb
