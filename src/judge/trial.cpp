#include "judge/trial.hpp"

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

bool has_one_answer(const CaseInputs& given, const Expected& expected) {
  return given.is_constant() || expected.is_uniform();
}

std::optional<Attempt> conclude(Measured measured, const Circumstances& circumstances,
                                CaseRecord& record) {
  const Attempt& attempt = circumstances.attempt;
  Timing& timing = record.timing.emplace(std::move(measured.timing));
  timing.repeated_inputs = circumstances.repeated_inputs;
  if (attempt.number > 0) timing.flags.emplace_back("retimed");
  const bool below_bound = timing.elapsed_us < record.anchors.t_hw_us.value_or(0);
  if (below_bound) timing.flags.emplace_back("below_hardware_bound");
  if (circumstances.ranges == CaseInputs::Ranges::constants_replaced) {
    timing.flags.emplace_back("constant_replaced");
  }

  const bool newly_slow = measured.checked_calls_were_slow && !attempt.was_slow;
  if (!newly_slow && (!below_bound || attempt.checks_every_call)) return std::nullopt;
  return Attempt{.number = attempt.number + 1,
                 .was_slow = true,
                 .checks_every_call = !newly_slow,
                 .replaces_constants = attempt.replaces_constants};
}

Trial::Trial(const Court& court, const TaskSpec& task, const CaseSpec& spec, const Target& target,
             Attempt attempt, CaseRecord& record, std::function<void()> load_task)
    : court_(court),
      task_(task),
      spec_(spec),
      target_(target),
      attempt_(attempt),
      record_(record),
      load_task_(std::move(load_task)),
      has_passed_(attempt.number > 0) {}

Trial::Round::Round(Trial& trial, CaseInputs& inputs)
    : frame(trial.court_.workbench.stack),
      variant(trial.attempt_.number * variants_per_attempt + trial.rounds_++),
      known(inputs.known(variant)),
      expected(trial.court_.workbench, trial.court_.reference, trial.task_, trial.spec_, known,
               variant == 0) {}

void Trial::prepare() {
  record_.failure.reset();
  record_.timing.reset();
  record_.timing_failure.reset();
  if (!has_passed_) record_.outputs.clear();
  try {
    admit();
    load_task_();
    given_.emplace(court_.workbench, court_.reference, task_, spec_, CaseInputs::Ranges::as_given);
    if (!attempt_.replaces_constants) round_.emplace(*this, *given_);
  } catch (...) {
    record_failure(current_failure());
  }
}

std::optional<Attempt> Trial::run() {
  if (record_.failure || record_.timing_failure) return std::nullopt;
  try {
    load_task_();
    court_.candidate.begin_case();
    const std::optional<Attempt> next = check_and_time();
    record_.warnings = court_.candidate.warnings();
    const std::set<std::string>& of_golden = court_.reference.warnings();
    record_.warnings.insert(record_.warnings.end(), of_golden.begin(), of_golden.end());
    return next;
  } catch (...) {
    record_failure(current_failure());
    return std::nullopt;
  }
}

void Trial::record_failure(Failure failure) {
  const bool only_timing_lost = has_passed_ && failure.fault != Fault::candidate;
  (only_timing_lost ? record_.timing_failure : record_.failure) = std::move(failure);
  record_.timing.reset();
}

void Trial::admit() {
  if (!spec_.error.empty()) throw CaseError(Fault::task, "{}", spec_.error);
  court_.workbench.admit(Footprint(spec_));
}

std::optional<Attempt> Trial::check_and_time() {
  using Ranges = CaseInputs::Ranges;
  CaseInputs& given = *given_;
  const bool timed = court_.workbench.settings.timed;
  if (!attempt_.replaces_constants) {
    if (timed && !has_one_answer(given, round_->expected)) return time(given, Ranges::as_given);
    Samples untimed;
    run_round(given, 1, untimed);
  }
  if (!timed) return std::nullopt;
  attempt_.replaces_constants = true;
  rounds_ = 0;
  try {
    CaseInputs varied(court_.workbench, court_.reference, task_, spec_, Ranges::constants_replaced);
    return time(varied, Ranges::constants_replaced);
  } catch (const CaseError& error) {
    if (Failure failure = error.failure(); failure.fault != Fault::task) {
      failure.message +=
          "\nThe case passed as given. This was on the default range, on which it is timed.";
      throw CaseError(failure);
    }
    // The golden may accept nothing but the constant. The report then names it as repeated.
    round_.reset();
    // The candidate has seen the first variant, untimed.
    rounds_ = std::max<int64_t>(rounds_, 1);
    return time(given, Ranges::as_given);
  }
}

std::optional<Attempt> Trial::time(CaseInputs& inputs, CaseInputs::Ranges ranges) {
  const Settings& settings = court_.workbench.settings;
  const auto repeat = static_cast<size_t>(settings.repeat);
  warmups_left_ = settings.warmup;
  Samples samples;
  if (court_.workbench.card == nullptr) {
    sample_until_settled(samples, repeat, [&](size_t calls) { sample(inputs, calls, samples); });
    court_.anchors.complete(record_.anchors, inputs);
    return conclude(summarise(samples), {attempt_, ranges, inputs.repeated()}, record_);
  }
  card_calls_ = {};
  // The times are not known yet, so they cannot tell when to stop.
  sample(inputs, repeat, samples);
  pending_ = {{attempt_, ranges, inputs.repeated()}, card_calls_, may_be_idle_};
  try {
    court_.anchors.complete(record_.anchors, inputs);
  } catch (const CaseError& error) {
    // The time is worth having without a score.
    record_.timing_failure = error.failure();
  }
  return std::nullopt;
}

void Trial::sample(CaseInputs& inputs, size_t calls, Samples& samples) {
  const size_t rounds = attempt_.checks_every_call ? calls : 1;
  for (size_t i = 0; i < rounds; ++i) run_round(inputs, calls / rounds, samples);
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
    if (workbench.card != nullptr) {
      card_calls_.all.push_back(candidate.worker().card_calls().size() - 1);
      if (is_checked) card_calls_.checked.push_back(card_calls_.all.back());
    }
    Answer answer =
        take_answer(candidate.worker(), std::move(returned), expected.raw_elements(), stack);
    if (is_checked) {
      samples.checked.push_back(samples.all.back());
      checked = std::move(answer);
      frame.keep();
    }
    if (workbench.settings.timed && workbench.card == nullptr) {
      add_control(samples, court_.reference.worker());
    }
  }
  may_be_idle_ = expected.raw_elements() == 0 || checked->aliases_inputs;

  // The figures of the first check are reported, since they are the same in every run.
  std::vector<OutputRecord> first = std::move(record_.outputs);
  Examiner(workbench, court_.checker, task_, spec_, known.arguments, expected)
      .examine(*checked, record_.outputs);
  if (has_passed_) record_.outputs = std::move(first);
  has_passed_ = true;
  round_.reset();
}

}  // namespace kb
