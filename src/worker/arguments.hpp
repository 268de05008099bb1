#pragma once

#include <optional>
#include <vector>

#include "base/json.hpp"
#include "tensor/generate.hpp"

namespace kb {

/// One tensor that a call takes. Every call gets its own copy, so none sees another's changes.
class InputTensor {
 public:
  /// Drawn again wherever it is needed, which is as quick as copying and takes no memory.
  InputTensor(TensorRecipe recipe, Distribution distribution, Stream stream)
      : recipe_(std::move(recipe)), distribution_(distribution), stream_(stream) {}
  explicit InputTensor(const TensorView& held) : recipe_{held.dtype, held.shape}, held_(held) {}

  DType dtype() const { return recipe_.dtype; }
  const Shape& shape() const { return recipe_.shape; }
  size_t count() const { return element_count(shape()); }
  size_t bytes() const { return count() * size_of(dtype()); }
  const std::optional<TensorView>& held() const { return held_; }

  /// `stored_as` is dtype() or widened(dtype()).
  void write(DType stored_as, std::byte* destination) const;

 private:
  TensorRecipe recipe_;
  Distribution distribution_ = Distribution::uniform;
  Stream stream_;
  std::optional<TensorView> held_;
};

struct Arguments {
  /// In the tagged form of suite/binding.hpp.
  Json keywords = Json::object();
  std::vector<InputTensor> tensors;
};

/// The 64-bit counterpart of a floating or complex dtype; any other is itself.
DType widened(DType dtype);

/// A path need not be UTF-8, so it travels to and from a worker as an array of bytes.
using PathBytes = std::vector<unsigned char>;
inline PathBytes path_bytes(const std::string& path) { return {path.begin(), path.end()}; }

}  // namespace kb
