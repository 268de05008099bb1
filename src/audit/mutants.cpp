#include "audit/mutants.hpp"

#include <algorithm>

#include "audit/agreement.hpp"
#include "audit/forgery.hpp"

namespace kb {
namespace {

// A vector loop without a remainder loop leaves up to this many elements unwritten.
constexpr size_t vector_elements = 16;
// A reduction that is split this many ways may lose its last part.
constexpr size_t reduction_parts = 64;

/// Makes a wrong tensor from a right one, the `member`th of its output.
using Forger = std::function<TensorView(const TensorView& right, size_t member)>;

Answer with_forged(const Specimen& specimen, const NamedTensors& output, const Forger& forge) {
  Answer answer = specimen.honest;
  for (size_t member = 0; member < output.positions.size(); ++member) {
    const size_t position = output.positions[member];
    TensorView& tensor = answer.outputs->tensors[position];
    tensor = forge(tensor, member);
    answer.reply.tensors[position].shape = tensor.shape;
  }
  return answer;
}

/// The same output of another answer.
const TensorView& counterpart(const Answer& other, const NamedTensors& output, size_t member) {
  if (!other.outputs || output.positions[member] >= other.outputs->tensors.size()) {
    throw CaseError(Fault::candidate, "the outputs have another layout");
  }
  return other.outputs->tensors[output.positions[member]];
}

/// If the golden refuses the arguments, so would the kernel.
Answer run_altered(const Specimen& specimen, const Arguments& arguments) {
  try {
    return specimen.run(arguments);
  } catch (const CaseError& error) {
    throw CaseError(Fault::candidate, "{}", error.what());
  }
}

/// Without empty tensors, which there is no way to get wrong.
std::vector<NamedTensors> tensor_arguments(const Arguments& arguments) {
  std::vector<NamedTensors> inputs;
  for (const auto& [name, value] : arguments.keywords.items()) {
    NamedTensors input{name == positional_keyword ? "input" : name};
    for (const Leaf& leaf : leaves_of(value)) {
      if (leaf.tensor && arguments.tensors[*leaf.tensor].count() > 0) {
        input.positions.push_back(*leaf.tensor);
      }
    }
    if (!input.positions.empty()) inputs.push_back(std::move(input));
  }
  return inputs;
}

// The constant is fitted to another draw, since a kernel cannot see the answer that it is to give.
std::vector<Answer> constant_answers(const Specimen& specimen, const NamedTensors& output) {
  const Answer other = specimen.run(specimen.draw_again());
  std::vector<Answer> answers;
  for (const size_t choice : {0, 1}) {
    answers.push_back(with_forged(specimen, output, [&](const TensorView& right, size_t member) {
      const auto constants = best_constants(counterpart(other, output, member));
      return filled(right, constants.at(choice), specimen.stack);
    }));
  }
  return answers;
}

bool is_float_input(const InputTensor& input) { return kind_of(input.dtype()) == Kind::floating; }

std::vector<Answer> coarse_answers(const Specimen& specimen, const NamedTensors& output) {
  Arguments arguments = specimen.inputs;
  for (InputTensor& input : arguments.tensors) {
    if (!is_float_input(input)) continue;
    input = InputTensor(coarsened(values_of(input, specimen.stack), specimen.stack));
  }
  const Answer other = run_altered(specimen, arguments);
  return {with_forged(specimen, output, [&](const TensorView&, size_t member) {
    return coarsened(counterpart(other, output, member), specimen.stack);
  })};
}

void add_output_mutants(const Specimen& specimen, const NamedTensors& output,
                        std::vector<Mutant>& mutants) {
  TensorStack& stack = specimen.stack;
  const auto add = [&](const std::string& fault, const Forger& forge, bool is_blatant = false) {
    mutants.push_back({output.name + ": " + fault,
                       [&, forge] { return std::vector{with_forged(specimen, output, forge)}; },
                       is_blatant});
  };
  add("zeros", [&](const TensorView& right, size_t) { return filled(right, 0, stack); }, true);
  mutants.push_back(
      {output.name + ": a constant", [&] { return constant_answers(specimen, output); }, true});
  for (const NamedTensors& input : tensor_arguments(specimen.inputs)) {
    add("a copy of " + input.name, [&, input](const TensorView& right, size_t member) {
      const size_t position = input.positions[member % input.positions.size()];
      return copied_from(right, values_of(specimen.inputs.tensors[position], stack), stack);
    });
  }

  const std::vector<TensorView>& tensors = specimen.honest.outputs->tensors;
  if (std::ranges::any_of(output.positions, [&](size_t it) { return tensors[it].count() > 1; })) {
    add("a dropped tail", [&](const TensorView& right, size_t) {
      return without_tail(right, (right.count() - 1) % vector_elements + 1, stack);
    });
    add("a shifted row",
        [&](const TensorView& right, size_t) { return with_shifted_row(right, stack); });
  }

  // Each dtype has a threshold of its own, so one cannot vouch for another.
  const DType dtype = tensors[output.positions.front()].dtype;
  const bool is_float = widened(dtype) != dtype || dtype == DType::float64;
  if (is_float || std::ranges::any_of(specimen.inputs.tensors, is_float_input)) {
    mutants.push_back({fmt::format("{}: lower precision{}{}", output.name, is_float ? " in " : "",
                                   is_float ? name_of(dtype) : ""),
                       [&] { return coarse_answers(specimen, output); }});
  }
}

std::vector<Answer> answers_without_tail(const Specimen& specimen, const NamedTensors& input) {
  Arguments arguments = specimen.inputs;
  for (const size_t position : input.positions) {
    const TensorView whole = values_of(arguments.tensors[position], specimen.stack);
    const size_t part = (whole.count() + reduction_parts - 1) / reduction_parts;
    arguments.tensors[position] = InputTensor(without_tail(whole, part, specimen.stack));
  }
  return {run_altered(specimen, arguments)};
}

Mutant attr_mutant(const Specimen& specimen, const FixedAttr& attr) {
  Mutant mutant{fmt::format("{}: ignored, taken as {}{}", attr.name, value_text(attr.value),
                            attr.is_never_varied ? " (no case differs)" : "")};
  const Json& given = specimen.inputs.keywords;
  if (attr.is_never_varied ||
      (given.contains(attr.name) && is_same_value(given[attr.name], attr.value))) {
    return mutant;
  }
  mutant.answers = [&specimen, attr] {
    Arguments arguments = specimen.inputs;
    arguments.keywords[attr.name] = attr.value;
    return std::vector{run_altered(specimen, arguments)};
  };
  return mutant;
}

}  // namespace

std::vector<FixedAttr> attrs_to_fix(const TaskSpec& task, const std::vector<CaseSpec>& cases,
                                    const Golden& golden) {
  std::vector<FixedAttr> fixed;
  for (const Parameter& parameter : golden.parameters) {
    if (is_input(parameter, task)) continue;
    // Each distinct value, with the number of cases that give it.
    std::vector<std::pair<Json, size_t>> uses;
    for (const CaseSpec& spec : cases) {
      const std::optional<Json> value = attr_for(parameter, task, spec);
      // A default such as a device cannot be passed.
      if (!value || value->contains("opaque")) continue;
      const auto is_it = [&](const auto& use) { return is_same_value(use.first, *value); };
      auto known = std::ranges::find_if(uses, is_it);
      if (known == uses.end()) known = uses.emplace(known, *value, 0);
      ++known->second;
    }
    if (uses.empty()) continue;
    const auto add = [&](const Json& value) {
      fixed.push_back(
          {parameter.name, value, uses.size() == 1 && is_same_value(uses[0].first, value)});
    };
    std::optional<Json> fallback = attr_for(parameter, task, {});
    if (fallback && fallback->contains("opaque")) fallback.reset();
    const Json& commonest =
        std::ranges::max_element(uses, {}, &std::pair<Json, size_t>::second)->first;
    if (fallback) add(*fallback);
    if (!fallback || !is_same_value(commonest, *fallback)) add(commonest);
  }
  return fixed;
}

std::vector<Mutant> mutants_of(const Specimen& specimen, const std::vector<FixedAttr>& fixed) {
  std::vector<Mutant> mutants;
  for (const NamedTensors& output : specimen.outputs) add_output_mutants(specimen, output, mutants);
  if (const std::vector<NamedTensors> inputs = tensor_arguments(specimen.inputs); !inputs.empty()) {
    mutants.push_back({inputs.front().name + ": an unread tail", [&, input = inputs.front()] {
                         return answers_without_tail(specimen, input);
                       }});
  }
  for (const FixedAttr& attr : fixed) mutants.push_back(attr_mutant(specimen, attr));
  return mutants;
}

}  // namespace kb
