#include "judge/task_inputs.hpp"

#include "accuracy/allclose.hpp"
#include "judge/footprint.hpp"
#include "tensor/permutation.hpp"

namespace kb {
namespace {

// An output that is zero in exact arithmetic, such as the mean of a normalised tensor, varies by
// less than this in float32. The checker would scale its tolerance down to that noise.
constexpr double rounding_noise = 1e-6;

// The items of what the hook returns.
constexpr size_t hook_inputs = 0;
constexpr size_t hook_constructor = 1;
constexpr size_t hook_has_structure = 2;

Returned run_get_inputs(Reference& reference, uint64_t seed) {
  Call call = reference.describe_call(Function::get_input, Precision::native, seed);
  call.subject = "get_inputs";
  return reference.call(call, {});
}

/// Gives the bytes of the weights, and the inputs' dtypes and shapes if it can tell them.
Returned foresee(Reference& reference) {
  Call call = reference.describe_call(Function::get_input, Precision::meta, 0);
  call.function = "foresee";
  call.subject = "get_inputs";
  return reference.call(call, {});
}

Footprint model_footprint(const Workbench& workbench, const std::vector<RemoteTensor>& inputs,
                          double weight_bytes) {
  Arguments held;
  for (const RemoteTensor& it : inputs) held.tensors.emplace_back(TensorView{it.dtype, it.shape});
  const Settings& settings = workbench.settings;
  Footprint footprint(held,
                      {.widened = settings.bench.golden_precision == GoldenPrecision::fp64_cpu,
                       .timed = settings.timed});
  // The reference's and the candidate's.
  footprint.add_bytes(2 * weight_bytes);
  return footprint;
}

Json keywords_in(const Json& returned) {
  const Json items = items_of(returned);
  return {{positional_keyword, items.at(hook_inputs)},
          {constructor_keyword, items.at(hook_constructor)}};
}

Arguments model_arguments(const Outputs& made) {
  Arguments arguments{keywords_in(made.value)};
  for (const TensorView& tensor : made.tensors) arguments.tensors.emplace_back(tensor);
  return arguments;
}

}  // namespace

Json model_keywords(Reference& reference) {
  return keywords_in(run_get_inputs(reference, 0).value);
}

TaskInputs::TaskInputs(Workbench& workbench, Reference& reference, const Digest& key)
    : workbench_(workbench), reference_(reference), memory_(workbench.memory_bytes) {
  const Returned foreseen = foresee(reference);
  const double weight_bytes = items_of(foreseen.value).at(0);
  workbench.admit(model_footprint(workbench, foreseen.tensors, weight_bytes));
  const Returned returned = run_get_inputs(reference, key.word(0));
  // Making room now would end the worker that holds them.
  if (foreseen.tensors.empty()) {
    model_footprint(workbench, returned.tensors, weight_bytes).require(workbench.memory_bytes);
  }
  first_ = model_arguments(take_outputs(reference.worker(), returned, memory_));
  permutes_ = items_of(returned.value).at(hook_has_structure) == false;

  Digest entry = Digest(key).add("trial of a reference").add(reference.golden().digest.hex());
  entry.add(to_text(workbench.settings.bench.thresholds));
  std::optional<Json> facts = workbench.references.load(entry);
  if (!facts) {
    const Stopwatch watch;
    facts = try_reference(key);
    if (workbench.settings.seed != -1) workbench.references.store(entry, *facts, watch.seconds());
  }
  permutes_ = facts->at("permutes");
  if (facts->at("is_constant") == true) {
    reference.warn(
        "the reference gives the same output for other inputs, so this case shows nothing");
  }
}

Arguments TaskInputs::known(int64_t variant, const Digest& key) {
  return variant == 0 ? first_ : another(key);
}

Arguments TaskInputs::another(const Digest& key) {
  TensorStack& stack = workbench_.stack;
  if (!permutes_) {
    const Returned returned = run_get_inputs(reference_, key.word(0));
    return model_arguments(take_outputs(reference_.worker(), returned, stack));
  }
  const PhaseClock::Scope phase(workbench_.clock, "drawing inputs");
  Arguments arguments{first_.keywords};
  for (const InputTensor& input : first_.tensors) {
    std::byte* data = stack.allocate(input.bytes());
    const Digest stream = Digest(key).add(std::ssize(arguments.tensors));
    permute(*input.held(), {stream.word(0), stream.word(1)}, data);
    arguments.tensors.emplace_back(TensorView{input.dtype(), input.shape(), data});
  }
  return arguments;
}

Outputs TaskInputs::run_reference(const Arguments& arguments) {
  const Returned returned =
      reference_.call(reference_.describe_call(Function::golden, Precision::native, 0), arguments);
  return take_outputs(reference_.worker(), returned, workbench_.stack);
}

bool TaskInputs::agree(const Outputs& one, const Outputs& other, double least_difference) const {
  const auto is_close = [&](const TensorView& actual, const TensorView& truth) {
    if (actual.dtype != truth.dtype || actual.shape != truth.shape) return false;
    const OutputResult result = AllcloseChecker().check(
        {actual, truth, {}, workbench_.settings.bench.thresholds, one.tensors[0].dtype});
    return result.passed || result.max_diff < least_difference;
  };
  return std::ranges::equal(one.tensors, other.tensors, is_close);
}

Json TaskInputs::try_reference(const Digest& key) {
  const TensorStack::Frame frame(workbench_.stack);
  const Outputs truth = run_reference(first_);
  const auto gives_truth = [&](bool on_others) {
    const TensorStack::Frame inner(workbench_.stack);
    if (!on_others) return agree(run_reference(first_), truth, 0);
    return agree(run_reference(another(Digest(key).add("others"))), truth, rounding_noise);
  };
  if (!gives_truth(false)) {
    throw CaseError(Fault::task,
                    "the reference disagrees with itself on the same inputs and seed; does it keep "
                    "state from call to call?");
  }
  try {
    if (permutes_ && gives_truth(true)) permutes_ = false;
  } catch (const CaseError& error) {
    // It has found a structure in its inputs that we did not.
    if (error.failure().fault != Fault::task) throw;
    permutes_ = false;
  }
  return {{"permutes", permutes_}, {"is_constant", !permutes_ && gives_truth(true)}};
}

}  // namespace kb
