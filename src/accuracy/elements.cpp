#include "accuracy/elements.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "tensor/convert.hpp"
#include "tensor/limits.hpp"

namespace kb {
namespace {

template <typename T>
std::string text_as(const Reals& reals, size_t position, DType dtype) {
  T value{};
  reals.read(position, 1, dtype, &value);
  return fmt::format("{}", value);
}

std::string real_text(const Reals& reals, size_t position) {
  if (reals.dtype == DType::float64) return text_as<double>(reals, position, DType::float64);
  if (reals.dtype == DType::uint64) return text_as<uint64_t>(reals, position, DType::uint64);
  switch (kind_of(reals.dtype)) {
    case Kind::boolean: return *reals.at(position) == std::byte{0} ? "false" : "true";
    case Kind::integer: return text_as<int64_t>(reals, position, DType::int64);
    default: return text_as<float>(reals, position, DType::float32);
  }
}

}  // namespace

Reals::Reals(const TensorView& tensor)
    : dtype(component_of(tensor.dtype)),
      data(tensor.data),
      count(tensor.count() * component_count(tensor.dtype)) {}

void Reals::read(size_t position, size_t length, DType to, void* destination) const {
  convert(dtype, at(position), to, static_cast<std::byte*>(destination), length);
}

Shape index_of(size_t element, const Shape& shape) {
  Shape index(shape.size());
  for (size_t axis = shape.size(); axis-- > 0;) {
    const auto extent = static_cast<size_t>(shape[axis]);
    index[axis] = static_cast<int64_t>(element % extent);
    element /= extent;
  }
  return index;
}

std::string element_text(const TensorView& tensor, size_t element) {
  const Reals reals(tensor);
  if (kind_of(tensor.dtype) != Kind::complex) return real_text(reals, element);
  return fmt::format("({}, {})", real_text(reals, 2 * element), real_text(reals, 2 * element + 1));
}

WorstElement worst_at(const Comparison& comparison, size_t position) {
  const size_t element = position / component_count(comparison.actual.dtype);
  return {index_of(element, comparison.actual.shape), element_text(comparison.actual, element),
          element_text(comparison.truth, element)};
}

void require_comparable(const Comparison& comparison) {
  const TensorView& actual = comparison.actual;
  const TensorView& truth = comparison.truth;
  const bool integers =
      kind_of(actual.dtype) == Kind::integer && kind_of(truth.dtype) == Kind::integer;
  if (actual.shape != truth.shape || (actual.dtype != truth.dtype && !integers)) {
    throw std::invalid_argument(fmt::format("cannot compare {} {} with a truth of {} {}",
                                            name_of(actual.dtype), to_string(actual.shape),
                                            name_of(truth.dtype), to_string(truth.shape)));
  }
}

}  // namespace kb
