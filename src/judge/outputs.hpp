#pragma once

#include <optional>
#include <span>
#include <vector>

#include "worker/worker.hpp"

namespace kb {

/// What a function returned, in the judge's own memory.
struct Outputs {
  /// In the tagged form of suite/binding.hpp.
  Json value;
  std::vector<TensorView> tensors;
  /// Holds all the tensors.
  std::span<const std::byte> block;
};

/// One place of a result that is flattened by up to two levels.
struct Leaf {
  /// The top-level output that it belongs to.
  size_t output = 0;
  /// Nothing for None and for any other value that is no tensor.
  std::optional<size_t> tensor;
  /// Python's name for the type of such a value.
  std::string type;
};

/// The items of a list or tuple; any other value is its own only item.
Json items_of(const Json& value);

std::optional<size_t> tensor_in(const Json& value);

std::vector<Leaf> leaves_of(const Json& value);

/// On the stack, unless they are held already.
TensorView values_of(const InputTensor& input, TensorStack& stack);

size_t block_bytes(const std::vector<TensorView>& tensors);

/// Points the tensors, whose dtypes and shapes are set, at consecutive places in `block`.
Outputs lay_out(Json value, std::vector<TensorView> tensors, const std::byte* block);

/// Copies the outputs of a worker's last call onto the stack, cast to `dtypes` if given. A tensor
/// with a defect comes out empty.
Outputs take_outputs(Worker& worker, const CallReply& reply, TensorStack& stack,
                     std::span<const DType> dtypes = {});

}  // namespace kb
