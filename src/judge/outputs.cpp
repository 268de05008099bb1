#include "judge/outputs.hpp"

namespace kb {
namespace {

std::string python_type_of(const Json& value) {
  if (value.is_object() && !value.empty()) {
    const bool is_named = value.contains("opaque") && value.front().is_string();
    return is_named ? value.front().get<std::string>() : value.begin().key();
  }
  if (value.is_number()) return value.is_number_float() ? "float" : "int";
  if (value.is_null()) return "NoneType";
  return value.is_array() ? "list" : value.is_string() ? "str" : "bool";
}

}  // namespace

Json items_of(const Json& value) {
  if (value.is_array()) return value;
  return value.contains("tuple") ? value["tuple"] : Json::array({value});
}

std::optional<size_t> tensor_in(const Json& value) {
  if (!value.contains("tensor")) return std::nullopt;
  return value["tensor"].get<size_t>();
}

std::vector<Leaf> leaves_of(const Json& value) {
  std::vector<Leaf> leaves;
  const Json outputs = items_of(value);
  for (size_t output = 0; output < outputs.size(); ++output) {
    for (const Json& member : items_of(outputs[output])) {
      const std::optional<size_t> tensor = tensor_in(member);
      leaves.push_back({output, tensor, tensor ? "" : python_type_of(member)});
    }
  }
  return leaves;
}

TensorView values_of(const InputTensor& input, TensorStack& stack) {
  if (input.held()) return *input.held();
  std::byte* data = stack.allocate(input.bytes());
  input.write(input.dtype(), data);
  return {input.dtype(), input.shape(), data};
}

size_t block_bytes(const std::vector<TensorView>& tensors) {
  size_t bytes = 0;
  for (const TensorView& tensor : tensors)
    bytes += round_up(tensor.bytes(), TensorStack::alignment);
  return bytes;
}

Outputs lay_out(Json value, std::vector<TensorView> tensors, const std::byte* block) {
  const std::byte* next = block;
  for (TensorView& tensor : tensors) {
    tensor.data = next;
    next += round_up(tensor.bytes(), TensorStack::alignment);
  }
  return {std::move(value), std::move(tensors), {block, next}};
}

Outputs take_outputs(Worker& worker, const CallReply& reply, TensorStack& stack,
                     std::span<const DType> dtypes) {
  std::vector<TensorView> tensors;
  tensors.reserve(reply.tensors.size());
  for (const RemoteTensor& tensor : reply.tensors) {
    tensors.push_back({dtypes.empty() ? tensor.dtype : dtypes[tensors.size()],
                       tensor.defect.empty() ? tensor.shape : Shape{0}});
  }
  std::byte* block = stack.allocate(block_bytes(tensors));
  Outputs outputs = lay_out(reply.value, std::move(tensors), block);
  for (size_t i = 0; i < reply.tensors.size(); ++i) {
    const TensorView& view = outputs.tensors[i];
    if (view.count() > 0) worker.take(reply.tensors[i], view.dtype, block + (view.data - block));
  }
  return outputs;
}

}  // namespace kb
