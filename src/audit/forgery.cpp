#include "audit/forgery.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "accuracy/elements.hpp"
#include "base/parallel.hpp"
#include "tensor/convert.hpp"

namespace kb {
namespace {

constexpr size_t forged_piece = 1 << 15;
constexpr size_t sampled_values = 1 << 16;
// As in the denominator of the relative error.
constexpr double least_magnitude = 1e-7;

std::byte* duplicate(const TensorView& model, TensorStack& stack) {
  std::byte* data = stack.allocate(model.bytes());
  std::copy_n(model.data, model.bytes(), data);
  return data;
}

int coarser_significand(DType dtype) {
  switch (dtype) {
    case DType::float64:
    case DType::float32: return 10;
    case DType::float16: return 7;
    case DType::bfloat16: return 3;
    default: return 1;
  }
}

double rounded_to(double value, int significand) {
  if (!std::isfinite(value)) return value;
  const uint64_t step = uint64_t{1} << (std::numeric_limits<double>::digits - 1 - significand);
  return std::bit_cast<double>((std::bit_cast<uint64_t>(value) + step / 2) & ~(step - 1));
}

std::vector<double> sample_of(const Reals& reals) {
  std::vector<double> sample(std::min(reals.count, sampled_values));
  // An odd stride does not stay in one column of an aligned tensor.
  const size_t stride = reals.count / std::max<size_t>(sample.size(), 1) | 1;
  for (size_t i = 0; i < sample.size(); ++i) {
    reals.read(i * stride % reals.count, 1, DType::float64, &sample[i]);
  }
  return sample;
}

}  // namespace

TensorView filled(const TensorView& model, double value, TensorStack& stack) {
  const std::vector<double> values(forged_piece, value);
  const auto* data = reinterpret_cast<const std::byte*>(values.data());
  return copied_from(model, {DType::float64, {std::ssize(values)}, data}, stack);
}

TensorView copied_from(const TensorView& model, const TensorView& source, TensorStack& stack) {
  const Reals from(source);
  const Reals to(model);
  std::byte* data = stack.allocate(model.bytes());
  parallel_for(to.count, forged_piece, [&](size_t begin, size_t end) {
    while (begin < end) {
      const size_t length = std::min(end - begin, from.count - begin % from.count);
      from.read(begin % from.count, length, to.dtype, data + begin * size_of(to.dtype));
      begin += length;
    }
  });
  return {model.dtype, model.shape, data};
}

TensorView without_tail(const TensorView& model, size_t count, TensorStack& stack) {
  std::byte* data = duplicate(model, stack);
  const size_t bytes = std::min(count, model.count()) * size_of(model.dtype);
  std::memset(data + model.bytes() - bytes, 0, bytes);
  return {model.dtype, model.shape, data};
}

TensorView with_shifted_row(const TensorView& model, TensorStack& stack) {
  if (model.count() < 2) return model;
  const size_t width = size_of(model.dtype);
  const size_t length =
      model.shape.back() > 1 ? static_cast<size_t>(model.shape.back()) : model.count();
  std::byte* data = duplicate(model, stack);
  std::byte* row = data + model.count() / length / 2 * length * width;
  std::rotate(row, row + width, row + length * width);
  return {model.dtype, model.shape, data};
}

TensorView coarsened(const TensorView& model, TensorStack& stack) {
  const Reals reals(model);
  if (kind_of(reals.dtype) != Kind::floating) return model;
  const int significand = coarser_significand(reals.dtype);
  std::byte* data = stack.allocate(model.bytes());
  parallel_for(reals.count, forged_piece, [&](size_t begin, size_t end) {
    std::vector<double> values(end - begin);
    reals.read(begin, values.size(), DType::float64, values.data());
    for (double& value : values) value = rounded_to(value, significand);
    convert(DType::float64, reinterpret_cast<const std::byte*>(values.data()), reals.dtype,
            data + begin * size_of(reals.dtype), values.size());
  });
  return {model.dtype, model.shape, data};
}

std::array<double, 2> best_constants(const TensorView& tensor) {
  const Reals reals(tensor);
  std::vector<double> values = sample_of(reals);
  const double first = values.empty() ? 0 : values.front();
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return {first, first};
  std::ranges::sort(values);

  const bool is_relative = kind_of(reals.dtype) == Kind::floating;
  const auto weight = [&](double value) {
    return is_relative ? 1 / (std::abs(value) + least_magnitude) : 1;
  };
  std::vector<double> totals(values.size());
  std::transform_inclusive_scan(values.begin(), values.end(), totals.begin(), std::plus(), weight);
  const auto median = std::ranges::lower_bound(totals, totals.back() / 2) - totals.begin();
  const double low = values.front();
  const double high = values.back();
  return {values[static_cast<size_t>(median)],
          std::lerp(low, high, weight(high) / (weight(low) + weight(high)))};
}

}  // namespace kb
