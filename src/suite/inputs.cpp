#include "suite/inputs.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace kb {
namespace {

/// A short list repeats its last item, and anything but a list stands for all of them.
const Node& item_or_last(const Node& node, size_t position) {
  if (!node.is_list() || node.items().empty()) return node;
  return node.items()[std::min(position, node.items().size() - 1)];
}
const Node& item_or_last(Node&& node, size_t position) = delete;

/// YAML reads Python's None as a string.
bool means_nothing(const Node& node) {
  return node.is_null() ||
         (node.type == Node::Type::string &&
          (equal_ignoring_case(node.text, "none") || equal_ignoring_case(node.text, "null")));
}

Shape read_shape(const Node& node) {
  const auto malformed = [&] {
    return Malformed(node.line, "input_shape: {} is not a list of whole numbers from 0 up",
                     describe(node));
  };
  if (!node.is_list()) throw malformed();
  Shape shape;
  for (const Node& item : node.items()) {
    const std::optional<int64_t> extent = integer_in(item);
    if (!extent || *extent < 0) throw malformed();
    shape.push_back(*extent);
  }
  if (!is_valid(shape)) {
    throw Malformed(node.line, "input_shape: {} has too many elements", describe(node));
  }
  return shape;
}

InputSpec read_shape_entry(const Node& node) {
  if (means_nothing(node)) return {};
  if (node.items().empty() || !node.is_list() || !node.items()[0].is_list()) {
    return {InputSpec::Form::tensor, {{.shape = read_shape(node)}}};
  }
  InputSpec input{.form = InputSpec::Form::list};
  for (const Node& member : node.items()) input.tensors.push_back({.shape = read_shape(member)});
  return input;
}

std::vector<InputSpec> read_shapes(const Node& shapes) {
  const std::span<const Node> entries = shapes.as_list().items();
  if (!entries.empty() && number_in(entries[0])) return {read_shape_entry(shapes)};
  std::vector<InputSpec> inputs;
  for (const Node& entry : entries) inputs.push_back(read_shape_entry(entry));
  return inputs;
}

void read_dtypes(const Node& node, InputSpec& input) {
  if (input.form == InputSpec::Form::tensor && node.items().size() > 1) {
    throw Malformed(node.line, "one tensor cannot have the dtypes {}", describe(node));
  }
  for (size_t i = 0; i < input.tensors.size(); ++i) {
    const Node& name = item_or_last(node, i);
    const std::optional<DType> dtype = dtype_named(name.text);
    if (!dtype) throw Malformed(name.line, "the dtype {} is not supported", describe(name));
    input.tensors[i].dtype = *dtype;
  }
}

std::optional<Interval> interval_in(const Node& node) {
  const auto bound = [](const Node& item) {
    return item.type == Node::Type::boolean ? item.number : number_in(item);
  };
  if (!node.is_list() || node.items().empty() || node.items().size() > 2) return std::nullopt;
  const std::optional<long double> low = bound(node.items().front());
  const std::optional<long double> high = bound(node.items().back());
  // [nan] is short for [nan, nan]; any other lone bound is a mistake.
  if (!low || !high || (node.items().size() == 1 && !std::isnan(*low))) return std::nullopt;
  return Interval{*low, *high};
}

Interval read_moment(const Node& node) {
  if (const auto value = number_in(node)) return {*value, *value};
  if (const auto interval = interval_in(node)) return *interval;
  throw Malformed(node.line, "value_range: {} must be a number or [low, high], not {}", node.key,
                  describe(node));
}

/// Tells `{name: nd, ...}` from a mapping by input name, even if an input is called "name".
bool names_distribution(const Node& node) {
  const Node* name = node.find("name");
  return name && name->type == Node::Type::string;
}

bool means_default_range(const Node& node) {
  if (node.is_scalar()) return means_nothing(node) || node.text.empty();
  return node.items().empty() ||
         (node.is_list() && std::ranges::all_of(node.items(), means_nothing));
}

ValueRange read_range(const Node& node) {
  if (means_default_range(node)) return DefaultRange{};
  if (const auto interval = interval_in(node)) return *interval;
  if (!names_distribution(node) || to_lower(node.find("name")->text) != "nd") {
    throw Malformed(node.line,
                    "value_range: {} is not [low, high], {{name: nd, mean, std}} or null",
                    describe(node));
  }
  return NormalRange{read_moment(node.require("mean")), read_moment(node.require("std"))};
}

bool is_list_of_ranges(const Node& node) {
  if (!node.is_list() || node.items().empty()) return false;
  return !node.items()[0].is_scalar() || means_nothing(node.items()[0]);
}

/// What `value_range` gives each input; null where it gives nothing.
std::vector<const Node*> ranges_by_input(const Node* ranges, const std::vector<InputSpec>& inputs,
                                         const std::vector<std::string>& names) {
  std::vector<const Node*> given(inputs.size());
  if (!ranges) return given;
  if (ranges->is_mapping() && !names_distribution(*ranges)) {
    for (const Node& range : ranges->items()) {
      const auto position =
          static_cast<size_t>(std::ranges::find(names, range.key) - names.begin());
      if (position == names.size()) {
        throw Malformed(range.line, "value_range: '{}' is none of the proto's inputs ({})",
                        range.key, join(names));
      }
      if (position < given.size()) given[position] = &range;
    }
    return given;
  }
  for (size_t i = 0; i < given.size(); ++i) {
    given[i] = is_list_of_ranges(*ranges) ? &item_or_last(*ranges, i) : ranges;
    // The ranges of a list's members say nothing about the plain tensors that follow it.
    const bool is_repeated = i >= ranges->items().size() && given[i] != ranges;
    if (is_repeated && inputs[i].form == InputSpec::Form::tensor && is_list_of_ranges(*given[i]) &&
        inputs[ranges->items().size() - 1].form == InputSpec::Form::list) {
      given[i] = nullptr;
    }
  }
  return given;
}

void read_ranges(const Node& node, InputSpec& input) {
  const bool per_member =
      is_list_of_ranges(node) && (input.form == InputSpec::Form::list || node.items().size() == 1);
  for (size_t i = 0; i < input.tensors.size(); ++i) {
    input.tensors[i].range = read_range(per_member ? item_or_last(node, i) : node);
  }
}

}  // namespace

std::optional<DType> dtype_named(std::string_view text) {
  constexpr std::string_view prefix = "torch.";
  std::string name = to_lower(trim(text));
  if (name.starts_with(prefix)) name.erase(0, prefix.size());
  if (name.starts_with("fp")) name.replace(0, 2, "float");
  return parse_dtype(name == "bf16" ? "bfloat16" : name == "half" ? "float16" : name);
}

std::vector<InputSpec> read_inputs(const Node& entry, const std::vector<std::string>& input_names) {
  std::vector<InputSpec> inputs = read_shapes(entry.require("input_shape"));
  const std::vector<const Node*> ranges =
      ranges_by_input(entry.find("value_range"), inputs, input_names);
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].form == InputSpec::Form::none) continue;
    const Node& dtype = item_or_last(entry.require("dtype"), i);
    read_dtypes(dtype, inputs[i]);
    if (ranges[i]) read_ranges(*ranges[i], inputs[i]);
    for (const TensorRecipe& recipe : inputs[i].tensors) {
      if (const std::optional<std::string> problem = problem_with(recipe)) {
        throw Malformed(ranges[i] ? ranges[i]->line : dtype.line, "input {}: {}",
                        i < input_names.size() ? input_names[i] : std::to_string(i + 1), *problem);
      }
    }
  }
  return inputs;
}

}  // namespace kb
