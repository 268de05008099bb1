#include "judge/index_outputs.hpp"

#include <algorithm>

#include "accuracy/indices.hpp"

namespace kb {
namespace {

Json argument_named(const std::string& name, const CaseSpec& spec, const Arguments& inputs) {
  return inputs.keywords.value(name, spec.attrs.value(name, Json()));
}

TensorView output_named(const std::string& name, const TaskSpec& task, const Outputs& outputs) {
  const auto position = static_cast<size_t>(
      std::ranges::find(task.outputs, name, &OutputSpec::name) - task.outputs.begin());
  const Json items = items_of(outputs.value);
  const auto tensor = position < items.size() ? tensor_in(items[position]) : std::nullopt;
  if (!tensor) throw CaseError(Fault::candidate, "output {} is not a tensor", name);
  return outputs.tensors[*tensor];
}

TensorView indexed_input(const IndexRule& rule, const CaseSpec& spec, const Arguments& inputs,
                         TensorStack& stack) {
  const auto position = tensor_in(argument_named(rule.input, spec, inputs));
  if (!position) {
    throw CaseError(Fault::task, "index_gather names '{}', which is no tensor parameter",
                    rule.input);
  }
  return values_of(inputs.tensors.at(*position), stack);
}

int64_t indexed_dimension(const IndexRule& rule, const CaseSpec& spec, const Arguments& inputs,
                          const Shape& shape) {
  const Json dim = argument_named(rule.dim_attr, spec, inputs);
  const int64_t rank = std::max<int64_t>(std::ssize(shape), 1);
  if (!dim.is_number_integer() || dim.get<int64_t>() < -rank || dim.get<int64_t>() >= rank) {
    throw CaseError(Fault::task, "index_gather needs the attr '{}' to be a dimension of {}",
                    rule.dim_attr, rule.input);
  }
  return dim;
}

}  // namespace

void check_index_outputs(const TaskSpec& task, const CaseSpec& spec, const Arguments& inputs,
                         const Outputs& outputs, TensorStack& stack,
                         std::vector<OutputRecord>& records) {
  for (size_t position = 0; position < task.outputs.size(); ++position) {
    const OutputSpec& output = task.outputs[position];
    if (!output.index_rule) continue;
    const IndexRule& rule = *output.index_rule;
    const TensorStack::Frame frame(stack);
    const Json keepdim = argument_named(rule.keepdim_attr, spec, inputs);
    IndexComparison comparison{
        .indices = output_named(output.name, task, outputs),
        .source = indexed_input(rule, spec, inputs, stack),
        .extreme = rule.value_reduce == "amin" ? Extreme::smallest : Extreme::largest,
        .keepdim = keepdim == true || keepdim == 1,
        .distinct = rule.distinct,
        .prefix = rule.prefix};
    comparison.dim = indexed_dimension(rule, spec, inputs, comparison.source.shape);
    if (!rule.value_output.empty()) {
      comparison.values = output_named(rule.value_output, task, outputs);
    }
    // An output that was compared too has passed, and this verdict takes the place of that one.
    std::erase_if(records, [&](const OutputRecord& record) { return record.name == output.name; });
    records.push_back({position, output.name, comparison.indices.dtype, check_indices(comparison)});
  }
}

size_t index_check_bytes(const TaskSpec& task, const CaseSpec& spec, const Arguments& inputs) {
  size_t most = 0;
  for (const OutputSpec& output : task.outputs) {
    if (!output.index_rule) continue;
    const auto position = tensor_in(argument_named(output.index_rule->input, spec, inputs));
    if (position && !inputs.tensors.at(*position).held()) {
      most = std::max(most, inputs.tensors[*position].bytes());
    }
  }
  return most;
}

}  // namespace kb
