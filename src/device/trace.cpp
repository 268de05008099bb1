#include "device/trace.hpp"

#include <algorithm>

namespace kb {
namespace {

Operand read_layout(const Json& layout) {
  return {
      // The dtypes that tasks cannot name are all packed into single bytes.
      .dtype = parse_dtype(layout.at("dtype").get<std::string>()).value_or(DType::uint8),
      .item_bytes = layout.at("item_bytes"),
      .shape = layout.at("shape"),
      .strides = layout.at("strides"),
      .storage_bytes = layout.at("storage_bytes"),
  };
}

std::vector<Operand> read_operands(const Json& tensors, const std::vector<Operand>& layouts) {
  std::vector<Operand> operands;
  for (const Json& tensor : tensors) {
    Operand& operand = operands.emplace_back();
    if (tensor.is_null()) continue;
    operand = layouts.at(tensor.at(1));
    operand.storage = tensor.at(0);
    operand.offset = tensor.at(2);
    if (tensor.size() == 3) continue;
    operand.low = tensor[3].value("low", 0.0);
    operand.high = tensor[3].value("high", 0.0);
    operand.marked = tensor[3].value("marked", 0.0);
  }
  return operands;
}

TracedCall read_operator(const Json& json) {
  TracedCall call{.name = json.at("name"), .attributes = &json.at("attributes")};
  if (call.name.starts_with("aten.")) call.name.erase(0, call.name.find('.') + 1);
  if (call.name.ends_with('_')) call.name.pop_back();
  for (const Json& tag : json.at("tags")) {
    call.pointwise |= tag == "pointwise";
    call.reduction |= tag == "reduction";
  }
  return call;
}

}  // namespace

double Operand::count() const {
  double count = present() ? 1 : 0;
  for (const int64_t extent : shape) count *= static_cast<double>(extent);
  return count;
}

double Operand::extent(int64_t axis) const {
  if (shape.empty()) return 1;
  return static_cast<double>(shape.at(axis < 0 ? axis + std::ssize(shape) : axis));
}

Region Operand::region() const {
  std::vector<Region::Axis> axes = {{1, item_bytes}};
  for (size_t i = 0; i < shape.size(); ++i) axes.push_back({strides.at(i) * item_bytes, shape[i]});
  return {offset * item_bytes, std::move(axes)};
}

const Operand& TracedCall::operator[](std::string_view argument) const {
  static const Operand absent;
  const auto found = arguments.find(argument);
  return found == arguments.end() ? absent : found->second.at(0);
}

std::vector<const Operand*> TracedCall::operands() const {
  std::vector<const Operand*> operands;
  for (const auto& argument : arguments) {
    for (const Operand& operand : argument.second) {
      if (operand.present()) operands.push_back(&operand);
    }
  }
  return operands;
}

int64_t TracedCall::integer(const char* attribute, size_t axis) const {
  const Json& value = attributes->at(attribute);
  return value.is_array() ? value.at(value.size() == 1 ? 0 : axis) : value;
}

Trace::Trace(const Json& json) {
  std::vector<Operand> layouts;
  for (const Json& layout : json.at("layouts")) layouts.push_back(read_layout(layout));
  inputs = read_operands(json.at("inputs"), layouts);
  copies = read_operands(json.at("copies"), layouts);
  outputs = read_operands(json.at("outputs"), layouts);
  for (const Json& row : json.at("calls")) {
    TracedCall call = read_operator(json.at("operators").at(row.at(0).get<size_t>()));
    for (const auto& [name, tensors] : row.at(1).items()) {
      call.arguments[name] = read_operands(tensors, layouts);
    }
    call.results = read_operands(row.at(2), layouts);
    const auto has_elements = [](const Operand& result) { return result.count() > 0; };
    if (std::ranges::any_of(call.results, has_elements)) calls.push_back(std::move(call));
  }
}

}  // namespace kb
