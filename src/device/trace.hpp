#pragma once

// A run of a golden, as kernel_eval.worker.tracing records it:
//
//   layouts    [{dtype, item_bytes, shape, strides, storage_bytes}]
//   operators  [{name, tags, attributes}]; the attributes are the arguments that are not tensors
//   calls      [[operator, {argument name: [tensor]}, [tensor written]]], in order
//   inputs, outputs, copies  [tensor]; the copies are inputs that repeat a part of another
//
// A tensor is null or [storage, layout, offset], followed by {low, high} for indices and by
// {marked} for masks. Strides and offsets count elements. Views are not calls: they show as tensors
// that share a storage. Of a very long run, the first calls are missing.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "device/region.hpp"
#include "tensor/dtype.hpp"

namespace kb {

/// What the calls so far say about the values in a storage.
struct Origin {
  /// Whether they depend on an input. A kernel could have the others ready.
  bool variable = false;
  /// The narrowest dtype that they have passed through.
  DType precision = DType::boolean;
  /// The share of them that is neither masked nor padding.
  double density = 1;
  /// Whether they come from a contraction, element by element.
  bool scores = false;
  /// The operator that wrote them.
  std::string_view producer;
};

struct Operand {
  /// Negative for a tensor that was not given.
  int64_t storage = -1;
  DType dtype = DType::boolean;
  int64_t item_bytes = 0;
  std::vector<int64_t> shape;
  std::vector<int64_t> strides;
  int64_t offset = 0;
  double storage_bytes = 0;
  /// The least and the greatest value of an index or a sampling grid.
  double low = 0;
  double high = 0;
  /// The share of a mask that is true or hides a score, or of class labels that is ignored.
  double marked = 0;
  /// Not in the trace: the counting fills it in.
  Origin origin;

  bool present() const { return storage >= 0; }
  double count() const;
  /// A negative axis counts from the end. A scalar has extent 1.
  double extent(int64_t axis) const;
  Region region() const;
};

struct TracedCall {
  /// Without "aten." and without the underscore of an in-place variant.
  std::string name;
  bool pointwise = false;
  bool reduction = false;
  const Json* attributes = nullptr;
  std::map<std::string, std::vector<Operand>, std::less<>> arguments;
  std::vector<Operand> results;

  /// The tensor of that name, which may be absent.
  const Operand& operator[](std::string_view argument) const;
  const Operand& result() const { return results.front(); }
  /// The tensors of all arguments.
  std::vector<const Operand*> operands() const;
  /// An integer attribute; of a list, the entry for `axis` or else the only one.
  int64_t integer(const char* attribute, size_t axis = 0) const;
  bool flag(const char* attribute) const { return attributes->value(attribute, false); }
};

/// Refers to the JSON that it was read from.
struct Trace {
  explicit Trace(const Json& json);

  std::vector<Operand> inputs;
  std::vector<Operand> copies;
  std::vector<Operand> outputs;
  std::vector<TracedCall> calls;
};

}  // namespace kb
