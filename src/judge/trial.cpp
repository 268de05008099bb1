#include "judge/trial.hpp"

#include "device/cpu.hpp"
#include "judge/footprint.hpp"
#include "judge/seed.hpp"
#include "judge/verdict.hpp"

namespace kb {
namespace {

// Each round of each attempt has known inputs of its own: a set that came twice could be
// recognised.
constexpr int64_t variants_per_attempt = int64_t{1} << 32;

size_t held_bytes(const Arguments& arguments) {
  size_t bytes = 0;
  for (const InputTensor& tensor : arguments.tensors) bytes += tensor.held() ? tensor.bytes() : 0;
  return bytes;
}

}  // namespace

Trial::Trial(const Court& court, const TaskSpec& task, const CaseSpec& spec, const Target& target,
             Attempt attempt, CaseRecord& record)
    : court_(court),
      task_(task),
      spec_(spec),
      target_(target),
      attempt_(attempt),
      record_(record),
      has_passed_(attempt.number > 0) {}

Trial::Round::Round(Trial& trial, CaseInputs& inputs)
    : frame(trial.court_.workbench.stack),
      variant(trial.attempt_.number * variants_per_attempt + trial.rounds_++),
      known(inputs.known(variant)),
      expected(trial.court_.workbench, trial.court_.reference, trial.task_, trial.spec_, known,
               variant == 0) {}

std::optional<Attempt> Trial::run() {
  std::optional<Attempt> next;
  record_.timing.reset();
  try {
    admit();
    court_.candidate.begin_case();
    next = check_and_time();
    record_.warnings = court_.candidate.warnings();
  } catch (const CaseError& error) {
    record_failure(error.failure());
  } catch (const InputError& error) {
    record_failure({Fault::task, FailureType::skipped, error.what()});
  } catch (const std::exception& error) {
    record_failure({Fault::harness, FailureType::skipped, error.what()});
  }
  return next;
}

void Trial::record_failure(Failure failure) {
  const bool only_timing_lost = has_passed_ && failure.fault != Fault::candidate;
  (only_timing_lost ? record_.timing_failure : record_.failure) = std::move(failure);
  record_.timing.reset();
}

void Trial::admit() {
  if (!spec_.error.empty()) throw CaseError(Fault::task, "{}", spec_.error);
  const Footprint footprint(spec_);
  footprint.require(court_.workbench.memory_bytes);
  if (!footprint.fits(available_memory())) {
    // What the workers have kept from earlier cases may be of no use to this one.
    court_.reference.restart();
    court_.candidate.restart();
  }
}

std::optional<Attempt> Trial::check_and_time() {
  using Ranges = CaseInputs::Ranges;
  CaseInputs given(court_.workbench, court_.reference, task_, spec_, Ranges::as_given);
  const bool timed = court_.workbench.settings.timed;
  if (!attempt_.replaces_constants) {
    round_.emplace(*this, given);
    // An answer that is the same for every draw could be made once and replayed.
    if (timed && !given.is_constant() && !round_->expected.is_uniform()) return time(given);
    Samples untimed;
    run_round(given, 1, untimed);
  }
  if (!timed) return std::nullopt;
  attempt_.replaces_constants = true;
  rounds_ = 0;
  try {
    CaseInputs varied(court_.workbench, court_.reference, task_, spec_, Ranges::constants_replaced);
    const std::optional<Attempt> next = time(varied);
    record_.timing->flags.emplace_back("constant_replaced");
    return next;
  } catch (const CaseError& error) {
    if (Failure failure = error.failure(); failure.fault != Fault::task) {
      failure.message +=
          "\nThe case passed as given. This was on the default range, on which it is timed.";
      throw CaseError(failure);
    }
    // The golden may accept nothing but the constant. The report then names it as repeated.
    round_.reset();
    return time(given);
  }
}

std::optional<Attempt> Trial::time(CaseInputs& inputs) {
  const Settings& settings = court_.workbench.settings;
  warmups_left_ = settings.warmup;
  Samples samples;
  sample_until_settled(samples, static_cast<size_t>(settings.repeat), [&](size_t calls) {
    const size_t rounds = attempt_.checks_every_call ? calls : 1;
    for (size_t i = 0; i < rounds; ++i) run_round(inputs, calls / rounds, samples);
  });
  Timing timing = summarise(samples);
  timing.repeated_inputs = inputs.repeated();
  if (attempt_.number > 0) timing.flags.emplace_back("retimed");

  court_.anchors.complete(record_.anchors, inputs);
  const bool below_bound = timing.elapsed_us < *record_.anchors.t_hw_us;
  if (below_bound) timing.flags.emplace_back("below_hardware_bound");
  record_.timing = std::move(timing);

  const bool newly_slow = checked_calls_were_slow(samples) && !attempt_.was_slow;
  if (!newly_slow && (!below_bound || attempt_.checks_every_call)) return std::nullopt;
  return Attempt{.number = attempt_.number + 1,
                 .was_slow = true,
                 .checks_every_call = !newly_slow,
                 .replaces_constants = attempt_.replaces_constants};
}

// All calls of a round must look alike to the candidate, before and after: if it could tell from
// the pauses that the checked one was over, it could skip work in the rest. So the truth is there
// before the first, fresh inputs are made and outputs taken for each, and the check comes last.
void Trial::run_round(CaseInputs& inputs, size_t calls, Samples& samples) {
  Workbench& workbench = court_.workbench;
  Candidate& candidate = court_.candidate;
  TensorStack& stack = workbench.stack;
  if (!round_) round_.emplace(*this, inputs);
  const KnownInputs& known = round_->known;
  Expected& expected = round_->expected;

  for (; warmups_left_ > 0; --warmups_left_) {
    const TensorStack::Frame frame(stack);
    candidate.call(target_, inputs.fresh(known));
  }
  if (calls > 1) {
    const TensorStack::Frame faulted_in(stack);
    stack.allocate(2 * (block_bytes(expected.layout().tensors) + held_bytes(known.arguments)));
  }

  const size_t secret_position = fresh_key().word(0) % calls;
  std::optional<Answer> checked;
  for (size_t position = 0; position < calls; ++position) {
    TensorStack::Frame frame(stack);
    const Arguments fresh = calls > 1 ? inputs.fresh(known) : Arguments();
    const bool is_checked = position == secret_position;
    Returned returned = candidate.call(target_, is_checked ? known.arguments : fresh);
    samples.all.push_back(returned.wall_us);
    Answer answer =
        take_answer(candidate.worker(), std::move(returned), expected.raw_elements(), stack);
    if (is_checked) {
      samples.checked.push_back(samples.all.back());
      checked = std::move(answer);
      frame.keep();
    }
  }
  if (workbench.settings.timed) samples.overhead_us = workbench.overhead_us(candidate.worker());

  // The figures of the first check are reported, since they are the same in every run.
  std::vector<OutputRecord> first = std::move(record_.outputs);
  Examiner(workbench, court_.checker, task_, spec_, known.arguments, expected)
      .examine(*checked, record_.outputs);
  if (has_passed_) record_.outputs = std::move(first);
  has_passed_ = true;
  round_.reset();
}

}  // namespace kb
