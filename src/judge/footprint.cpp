#include "judge/footprint.hpp"

#include "base/failure.hpp"

namespace kb {
namespace {

double bytes_as(DType dtype, const Shape& shape) {
  return static_cast<double>(element_count(shape)) * static_cast<double>(size_of(dtype));
}

}  // namespace

Footprint::Footprint(const CaseSpec& spec) {
  const TensorRecipe* largest = nullptr;
  for (const InputSpec& input : spec.inputs) {
    for (const TensorRecipe& recipe : input.tensors) {
      const double bytes = bytes_as(recipe.dtype, recipe.shape);
      certain_ += 2 * bytes;
      guessed_ += truth_bytes(recipe.dtype, recipe.shape) - bytes;
      if (largest == nullptr || element_count(recipe.shape) > element_count(largest->shape)) {
        largest = &recipe;
      }
    }
  }
  if (largest == nullptr) return;
  Footprint output;
  output.add_output(largest->dtype, largest->shape);
  guessed_ += output.bytes();
}

Footprint::Footprint(const Arguments& inputs, Usage usage) : usage_(usage) {
  // We keep what a hook made, and in a timed round have room for two more sets of it.
  const double kept_copies = usage.timed ? 3 : 1;
  for (const InputTensor& input : inputs.tensors) {
    const double copies = 1 + (input.held() ? kept_copies : 0);
    certain_ +=
        truth_bytes(input.dtype(), input.shape()) + copies * bytes_as(input.dtype(), input.shape());
  }
}

void Footprint::add_output(DType dtype, const Shape& shape) {
  // Each worker's, and our copies of both. A timed round holds the checked answer and the latest.
  certain_ += truth_bytes(dtype, shape) + (usage_.timed ? 4 : 3) * bytes_as(dtype, shape);
  // One temporary in the golden.
  guessed_ += truth_bytes(dtype, shape);
}

double Footprint::truth_bytes(DType dtype, const Shape& shape) const {
  return bytes_as(usage_.widened ? widened(dtype) : dtype, shape);
}

void Footprint::require(size_t memory_bytes) const {
  if (certain_ <= static_cast<double>(memory_bytes)) return;
  throw CaseError(Fault::harness,
                  "the case is too large for this machine: it needs at least {:.1f} GB of memory, "
                  "and {:.1f} GB is available",
                  certain_ / 1e9, static_cast<double>(memory_bytes) / 1e9);
}

}  // namespace kb
