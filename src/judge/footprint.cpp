#include "judge/footprint.hpp"

#include "base/failure.hpp"
#include "worker/arguments.hpp"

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
      // The candidate's copy and the truth's.
      bytes_ +=
          bytes_as(recipe.dtype, recipe.shape) + bytes_as(widened(recipe.dtype), recipe.shape);
      if (largest == nullptr || element_count(recipe.shape) > element_count(largest->shape)) {
        largest = &recipe;
      }
    }
  }
  if (largest != nullptr) add_output(largest->dtype, largest->shape);
}

void Footprint::add_output(DType dtype, const Shape& shape) {
  // The truth with one temporary; the candidate's output; our copies of both.
  bytes_ += 2 * bytes_as(widened(dtype), shape) + 3 * bytes_as(dtype, shape);
}

void Footprint::require(size_t memory_bytes) const {
  if (fits(memory_bytes)) return;
  throw CaseError(Fault::harness,
                  "the case is too large for this machine: it needs about {:.1f} GB of memory, and "
                  "{:.1f} GB is available",
                  bytes_ / 1e9, static_cast<double>(memory_bytes) / 1e9);
}

}  // namespace kb
