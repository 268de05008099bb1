#include "judge/expected.hpp"

#include <algorithm>

#include "judge/footprint.hpp"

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

template <typename Tensor>
Json layout_of(const std::vector<Tensor>& tensors) {
  Json layout = Json::array();
  for (const Tensor& tensor : tensors) {
    layout.push_back(Json::array({name_of(tensor.dtype), tensor.shape}));
  }
  return layout;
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

}  // namespace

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
  const auto from_meta = truth_is_native_ || golden_.has_get_output ? std::nullopt : meta_dtypes();
  dtypes_ = from_meta ? *from_meta : dtypes_of(native().tensors);
  if (truth().tensors.empty()) throw CaseError(Fault::task, "the golden returned no tensor");
}

std::optional<std::vector<DType>> Expected::meta_dtypes() {
  const Call call =
      reference_.describe_call(reference_.native_function(), Precision::meta, inputs_.seed);
  const Returned returned = reference_.worker().call(call, inputs_.arguments);
  if (returned.error || returned.tensors.empty() ||
      !std::ranges::all_of(returned.tensors, &std::string::empty, &RemoteTensor::defect)) {
    return std::nullopt;
  }
  // Small inputs can have an output that is too large.
  Footprint footprint;
  for (const RemoteTensor& tensor : returned.tensors)
    footprint.add_output(tensor.dtype, tensor.shape);
  footprint.require(workbench_.memory_bytes);
  return dtypes_of(returned.tensors);
}

const Outputs& Expected::truth(const std::vector<DType>& dtypes) {
  if (truth_is_native_ && dtypes == dtypes_) return native();
  if (const auto found = truths_.find(dtypes); found != truths_.end()) return found->second;
  const bool use_oracle = golden_.has_oracle && !truth_is_native_;
  Result result = fetch(use_oracle ? Function::oracle : Function::golden,
                        truth_is_native_ ? Precision::native : Precision::widened, dtypes);
  return truths_[dtypes] = std::move(result.outputs);
}

const Expected::Result& Expected::native_result() {
  if (!native_) {
    native_ = fetch(truth_is_native_ ? Function::golden : reference_.native_function(),
                    Precision::native, {});
  }
  return *native_;
}

const Outputs& Expected::native() { return native_result().outputs; }

bool Expected::works_in_place() { return native_result().in_place; }

size_t Expected::raw_elements() {
  if (golden_.has_get_output) return native_result().raw_elements;
  size_t count = 0;
  for (const TensorView& tensor : truth().tensors) count += tensor.count();
  return count;
}

Outputs Expected::post_process(const Outputs& raw) {
  if (!golden_.has_get_output) return raw;
  try {
    const Returned returned = call_get_output(raw);
    return take_outputs(reference_.worker(), returned, workbench_.stack);
  } catch (const CaseError& error) {
    // The hook has worked on the golden's outputs, so it may rely on their layout.
    const std::string layout = to_text(layout_of(raw.tensors));
    if (layout == native_result().raw_layout) throw;
    throw CaseError(Fault::candidate, "the outputs are {:.500}, but must be {}", layout,
                    native_result().raw_layout);
  }
}

Returned Expected::call_get_output(const Outputs& raw) {
  Arguments arguments{bind_get_output(task_, spec_, golden_.parameters)};
  const Json items = tensors_only(items_of(raw.value));
  for (size_t i = 0; i < task_.outputs.size(); ++i) {
    arguments.keywords[task_.outputs[i].name] = i < items.size() ? items[i] : Json();
  }
  for (const TensorView& tensor : raw.tensors) arguments.tensors.emplace_back(tensor);
  return reference_.call(
      reference_.describe_call(Function::get_output, Precision::native, inputs_.seed), arguments);
}

Expected::Result Expected::compute(Function function, Precision precision,
                                   const std::vector<DType>& dtypes) {
  Returned returned = reference_.call(reference_.describe_call(function, precision, inputs_.seed),
                                      inputs_.arguments);
  Result result{.raw_layout = to_text(layout_of(returned.tensors))};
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
  return result;
}

Expected::Result Expected::fetch(Function function, Precision precision,
                                 const std::vector<DType>& dtypes) {
  if (!cacheable_) return compute(function, precision, dtypes);
  const PhaseClock::Scope phase(workbench_.clock, "cache");
  Digest key = inputs_.identity;
  key.add(golden_.digest.hex())
      .add(static_cast<int64_t>(function))
      .add(static_cast<int64_t>(precision));
  for (const DType dtype : dtypes) key.add(name_of(dtype));
  for (const OutputSpec& output : task_.outputs) key.add(output.name);

  std::byte* block = nullptr;
  if (const auto facts = workbench_.cache.load(
          key, [&](size_t bytes) { return block = workbench_.stack.allocate(bytes); })) {
    std::vector<TensorView> tensors;
    for (const Json& item : facts->at("tensors")) {
      tensors.push_back({parse_dtype(item[0].get<std::string>()).value(), item[1].get<Shape>()});
    }
    return {lay_out(facts->at("value"), std::move(tensors), block), facts->at("raw_layout"),
            facts->at("raw_elements"), facts->at("in_place")};
  }

  const Stopwatch watch;
  Result result = compute(function, precision, dtypes);
  const Outputs& outputs = result.outputs;
  if (const double seconds = watch.seconds(); Cache::pays_off(outputs.block.size(), seconds)) {
    workbench_.cache.store(key,
                           {{"value", outputs.value},
                            {"tensors", layout_of(outputs.tensors)},
                            {"raw_layout", result.raw_layout},
                            {"raw_elements", result.raw_elements},
                            {"in_place", result.in_place}},
                           seconds, outputs.block);
  }
  return result;
}

}  // namespace kb
