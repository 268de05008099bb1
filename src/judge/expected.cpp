#include "judge/expected.hpp"

#include <algorithm>
#include <cstring>

#include "judge/footprint.hpp"
#include "judge/index_outputs.hpp"
#include "judge/scripted_check.hpp"

namespace kb {
namespace {

bool has_floats(const Arguments& arguments) {
  return std::ranges::any_of(arguments.tensors, [](const InputTensor& tensor) {
    return widened(tensor.dtype()) != tensor.dtype();
  });
}

template <typename Tensor>
std::vector<DType> dtypes_of(const std::vector<Tensor>& tensors) {
  std::vector<DType> dtypes;
  dtypes.reserve(tensors.size());
  for (const Tensor& tensor : tensors) dtypes.push_back(tensor.dtype);
  return dtypes;
}

/// The dtype in which a truth is compared with an output of dtype `output`.
DType kept_as(DType truth, DType output) {
  if ((kind_of(truth) == Kind::complex) != (kind_of(output) == Kind::complex)) {
    throw CaseError(Fault::task, "the truth is {} where the native golden gives {}", name_of(truth),
                    name_of(output));
  }
  // Narrowing an integer would wrap it.
  if (kind_of(output) == Kind::integer)
    return kind_of(truth) == Kind::integer ? truth : DType::int64;
  return output;
}

/// Keeps tensors and lists of them. The rest of a candidate's result never reaches trusted code.
Json tensors_only(const Json& value) {
  if (tensor_in(value)) return value;
  if (!value.is_array() && !value.contains("tuple")) return nullptr;
  Json items = Json::array();
  for (const Json& item : items_of(value)) items.push_back(tensors_only(item));
  return items;
}

/// The items of a result, each tensor as its dtype and shape.
template <typename Tensor>
std::string layout_text(const Json& value, const std::vector<Tensor>& tensors) {
  std::vector<std::string> items;
  for (const Leaf& leaf : leaves_of(value)) {
    const Tensor* tensor = leaf.tensor ? &tensors[*leaf.tensor] : nullptr;
    items.push_back(fmt::format("{}: {}{}", leaf.output, tensor ? name_of(tensor->dtype) : "None",
                                tensor ? to_string(tensor->shape) : ""));
  }
  return "(" + join(items) + ")";
}

/// Empty unless each output has one dtype, and an integer one, which widening leaves as it is.
std::vector<DType> sole_integer_dtypes(const TaskSpec& task) {
  std::vector<DType> dtypes;
  for (const OutputSpec& output : task.outputs) {
    if (output.dtypes.size() != 1 || kind_of(output.dtypes[0]) != Kind::integer) return {};
    dtypes.push_back(output.dtypes[0]);
  }
  return dtypes;
}

/// Nothing if the function cannot run on meta tensors. The tensors that it gives have no data.
std::optional<Outputs> run_on_meta(Reference& reference, Function function,
                                   const Arguments& arguments, uint64_t seed) {
  const Call call = reference.describe_call(function, Precision::meta, seed);
  const Stopwatch watch;
  try {
    const Returned returned = reference.worker().call(call, arguments);
    Outputs outputs{returned.value};
    for (const RemoteTensor& tensor : returned.tensors) {
      if (!tensor.defect.empty()) return std::nullopt;
      outputs.tensors.push_back({tensor.dtype, tensor.shape});
    }
    return outputs.tensors.empty() ? std::nullopt : std::optional(outputs);
  } catch (const CaseError& error) {
    // Native code crashes on their null pointers. A golden that hangs gets no second deadline.
    if (error.failure().fault != Fault::task || watch.seconds() >= call.timeout_seconds) throw;
    return std::nullopt;
  }
}

}  // namespace

void Expected::admit(const std::vector<TensorView>& outputs) const {
  Footprint footprint(inputs_.arguments,
                      {.widened = !truth_is_native_, .timed = workbench_.settings.timed});
  for (const TensorView& it : outputs) footprint.add_output(it.dtype, it.shape);
  footprint.add_bytes(static_cast<double>(index_check_bytes(task_, spec_, inputs_.arguments)));
  workbench_.admit(footprint);
}

Expected::Expected(Workbench& workbench, Reference& reference, const TaskSpec& task,
                   const CaseSpec& spec, const KnownInputs& inputs, bool cacheable)
    : workbench_(workbench),
      reference_(reference),
      task_(task),
      spec_(spec),
      inputs_(inputs),
      golden_(reference.golden()),
      cacheable_(cacheable && workbench.settings.seed != -1),
      truth_is_native_(
          workbench.settings.bench.golden_precision != GoldenPrecision::fp64_cpu ||
          (!golden_.has_oracle && !golden_.has_bench && !has_floats(inputs.arguments))) {
  auto cached = cacheable_ ? load_result(workbench_, key_of("truth")) : std::nullopt;
  const Stopwatch watch;
  truth_ = cached ? std::move(*cached) : find_truth();
  if (cached) {
    admit(truth_.outputs.tensors);
  } else {
    truth_.unsaved_seconds = watch.seconds();
  }
  // Tensors in a dict, or nested deeper, would never be compared.
  if (std::ranges::none_of(leaves_of(truth_.outputs.value),
                           [](const Leaf& it) { return it.tensor.has_value(); })) {
    throw CaseError(Fault::task, "the golden returned no tensor");
  }
}

Digest Expected::key_of(std::string_view result) const {
  Digest key = inputs_.identity;
  key.add(golden_.digest.hex()).add(result).add(truth_is_native_ ? 1 : 0);
  for (const OutputSpec& output : task_.outputs) key.add(output.name);
  return key;
}

/// It is rounded to the native golden's dtypes, which are learnt in the cheapest way.
GoldenResult Expected::find_truth() {
  std::optional<Outputs> meta =
      run_on_meta(reference_, reference_.native_function(), inputs_.arguments, inputs_.seed);
  const bool knows_sizes = meta.has_value();
  admit(meta.value_or(Outputs()).tensors);
  if (truth_is_native_) return compute_truth({});
  if (meta && golden_.has_get_output) {
    meta = run_on_meta(reference_, Function::get_output, hook_arguments(*meta), inputs_.seed);
  }
  if (meta) return compute_truth(dtypes_of(meta->tensors));
  if (const auto declared = sole_integer_dtypes(task_); !declared.empty()) {
    GoldenResult truth = compute_truth({});
    if (truth.native_dtypes == declared) return truth;
  }
  native_ = compute(reference_.native_function(), Precision::native, {});
  if (!knows_sizes) admit(native_->outputs.tensors);
  return compute_truth(native_->native_dtypes);
}

void Expected::cache_truth() {
  if (cacheable_) store_result(workbench_, key_of("truth"), truth_, Keep::values);
}

GoldenResult Expected::compute_truth(const std::vector<DType>& dtypes) {
  if (truth_is_native_) return compute(Function::golden, Precision::native, dtypes);
  return compute(golden_.has_oracle ? Function::oracle : Function::golden, Precision::widened,
                 dtypes);
}

Expected::Counterparts Expected::truth_for(const Counterparts& actual) {
  std::vector<DType> wanted = dtypes();
  for (const auto& [position, tensor] : actual) {
    if (kind_of(tensor.dtype) != Kind::integer) wanted[position] = tensor.dtype;
  }
  const auto pick_from = [&](const GoldenResult& result) {
    Counterparts truth = actual;
    for (auto& [position, tensor] : truth) {
      if (tensor.shape != result.outputs.tensors[position].shape) {
        throw CaseError(Fault::task, "the golden gives other shapes from one run to the next");
      }
      tensor = result.outputs.tensors[position];
    }
    return truth;
  };
  // Only a proto that does not list the golden's own dtype allows this.
  if (wanted != dtypes()) return pick_from(compute_truth(wanted));

  const bool has_values = truth_.checksums.empty();
  const auto is_exact = [&](const auto& entry) {
    const auto& [position, tensor] = entry;
    const TensorView& truth = truth_.outputs.tensors[position];
    return tensor.dtype == truth.dtype &&
           (has_values ? std::memcmp(tensor.data, truth.data, tensor.bytes()) == 0
                       : checksum_of(tensor) == truth_.checksums[position]);
  };
  if (!has_values) {
    if (std::ranges::all_of(actual, is_exact)) return actual;
    truth_ = compute_truth(wanted);
  }
  if (cacheable_ && truth_.unsaved_seconds) {
    const bool exact = has_values && std::ranges::all_of(actual, is_exact);
    store_result(workbench_, key_of("truth"), truth_, exact ? Keep::checksums : Keep::values);
  }
  return pick_from(truth_);
}

const GoldenResult& Expected::native_result() {
  if (truth_is_native_ && truth_.checksums.empty()) return truth_;
  if (!native_ && cacheable_) native_ = load_result(workbench_, key_of("native"));
  if (!native_) {
    const Function function = truth_is_native_ ? Function::golden : reference_.native_function();
    native_ = compute(function, Precision::native, {});
  }
  if (cacheable_) store_result(workbench_, key_of("native"), *native_, Keep::values);
  return *native_;
}

const Outputs& Expected::native() { return native_result().outputs; }

bool Expected::works_in_place() { return native_result().in_place; }

Outputs Expected::post_process(const Outputs& raw) {
  if (!golden_.has_get_output) return raw;
  try {
    const Returned returned = call_get_output(raw);
    return take_outputs(reference_.worker(), returned, workbench_.stack);
  } catch (const CaseError& error) {
    // The hook has worked on the golden's outputs, so it may rely on their layout.
    const std::string layout = layout_text(raw.value, raw.tensors);
    if (layout == native_result().raw_layout) throw;
    throw CaseError(Fault::candidate, "the outputs are {:.500}, but must be {}", layout,
                    native_result().raw_layout);
  }
}

Outputs Expected::validate(const std::map<size_t, TensorView>& actual) {
  if (!golden_.has_validator) {
    throw CaseError(Fault::task,
                    "an output has 'validate: true', but there is no validate_outputs");
  }
  Arguments arguments = inputs_.arguments;
  add_by_position(arguments, "outputs", actual, dtypes().size());
  const Returned returned = reference_.call(
      reference_.describe_call(Function::validator, Precision::native, inputs_.seed), arguments);
  return take_outputs(reference_.worker(), returned, workbench_.stack);
}

OutputResult Expected::ask_checker(const Json& script,
                                   const std::map<std::string, double>& thresholds,
                                   const Counterparts& actual, const Counterparts& truth) {
  return kb::ask_checker(reference_, script, task_, thresholds,
                         {.layout = layout().value,
                          .count = dtypes().size(),
                          .actual = actual,
                          .truth = truth,
                          .native = [&](size_t position) { return native().tensors.at(position); },
                          .inputs = &inputs_.arguments,
                          .hook_attrs = bind_get_output(task_, spec_, golden_.parameters),
                          .seed = inputs_.seed});
}

Arguments Expected::hook_arguments(const Outputs& raw) const {
  Arguments arguments{bind_get_output(task_, spec_, golden_.parameters)};
  const Json items = tensors_only(items_of(raw.value));
  if (task_.outputs.empty()) arguments.keywords[positional_keyword] = items;
  for (size_t i = 0; i < task_.outputs.size(); ++i) {
    arguments.keywords[task_.outputs[i].name] = i < items.size() ? items[i] : Json();
  }
  for (const TensorView& tensor : raw.tensors) arguments.tensors.emplace_back(tensor);
  return arguments;
}

Returned Expected::call_get_output(const Outputs& raw) {
  return reference_.call(
      reference_.describe_call(Function::get_output, Precision::native, inputs_.seed),
      hook_arguments(raw));
}

GoldenResult Expected::compute(Function function, Precision precision,
                               const std::vector<DType>& dtypes) {
  const Stopwatch watch;
  Returned returned = reference_.call(reference_.describe_call(function, precision, inputs_.seed),
                                      inputs_.arguments);
  GoldenResult result{.raw_layout = layout_text(returned.value, returned.tensors)};
  for (const RemoteTensor& tensor : returned.tensors) {
    result.raw_elements += element_count(tensor.shape);
  }
  result.in_place =
      precision == Precision::native && reference_.worker().aliases_inputs(returned.tensors);
  if (golden_.has_get_output) {
    returned = call_get_output(take_outputs(reference_.worker(), returned, workbench_.stack));
  }
  if (!dtypes.empty() && dtypes.size() != returned.tensors.size()) {
    throw CaseError(Fault::task, "the truth has {} tensors, but the native golden gives {}",
                    returned.tensors.size(), dtypes.size());
  }
  std::vector<DType> kept = dtypes;
  for (size_t i = 0; i < kept.size(); ++i) kept[i] = kept_as(returned.tensors[i].dtype, kept[i]);
  result.outputs = take_outputs(reference_.worker(), returned, workbench_.stack, kept);
  result.is_uniform = kb::is_uniform(result.outputs.tensors);
  result.native_dtypes = dtypes.empty() ? dtypes_of(returned.tensors) : dtypes;
  result.unsaved_seconds = watch.seconds();
  return result;
}

}  // namespace kb
