#include "judge/golden_result.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "tensor/convert.hpp"

namespace kb {
namespace {

bool holds_one_value(const TensorView& tensor) {
  const size_t width = size_of(tensor.dtype);
  const auto same_bits = [&](size_t begin, size_t count) {
    const std::byte* start = tensor.data + begin * width;
    return std::equal(tensor.data, tensor.data + width, start) &&
           std::equal(start, start + (count - 1) * width, start + width);
  };
  std::array<float, 4096> values{};
  const auto all_nan = [&](size_t begin, size_t count) {
    if (kind_of(tensor.dtype) != Kind::floating) return false;
    convert(tensor.dtype, tensor.data + begin * width, DType::float32,
            reinterpret_cast<std::byte*>(values.data()), count);
    return std::ranges::all_of(std::span(values).first(count),
                               [](float it) { return std::isnan(it); });
  };
  for (size_t begin = 0; begin < tensor.count(); begin += values.size()) {
    const size_t count = std::min(values.size(), tensor.count() - begin);
    if (!same_bits(begin, count) && !(all_nan(0, 1) && all_nan(begin, count))) return false;
  }
  return true;
}

}  // namespace

bool is_uniform(const std::vector<TensorView>& tensors) {
  return std::ranges::any_of(tensors, [](const TensorView& it) { return it.count() > 1; }) &&
         std::ranges::all_of(tensors, holds_one_value);
}

uint64_t checksum_of(const TensorView& tensor) { return checksum({tensor.data, tensor.bytes()}); }

std::optional<GoldenResult> load_result(Workbench& workbench, const Digest& key) {
  const PhaseClock::Scope phase(workbench.clock, "cache");
  std::byte* block = nullptr;
  const auto facts = workbench.references.load(
      key, [&](size_t bytes) { return block = workbench.stack.allocate(bytes); });
  if (!facts) return std::nullopt;

  const auto dtype_of = [](const Json& name) {
    return parse_dtype(name.get<std::string>()).value();
  };
  GoldenResult result{.outputs = {facts->at("value")},
                      .checksums = facts->at("checksums"),
                      .raw_layout = facts->at("raw_layout"),
                      .raw_elements = facts->at("raw_elements"),
                      .in_place = facts->at("in_place"),
                      .is_uniform = facts->at("is_uniform")};
  for (const Json& name : facts->at("native_dtypes"))
    result.native_dtypes.push_back(dtype_of(name));
  for (const Json& item : facts->at("tensors")) {
    result.outputs.tensors.push_back({dtype_of(item[0]), item[1].get<Shape>()});
  }
  if (result.checksums.empty()) {
    result.outputs = lay_out(result.outputs.value, result.outputs.tensors, block);
  }
  return result;
}

void store_result(Workbench& workbench, const Digest& key, GoldenResult& result, Keep keep) {
  const Outputs& outputs = result.outputs;
  const auto payload = keep == Keep::values ? outputs.block : std::span<const std::byte>();
  const std::optional<double> seconds = std::exchange(result.unsaved_seconds, std::nullopt);
  if (!seconds || !Cache::pays_off(payload.size(), *seconds)) return;

  const PhaseClock::Scope phase(workbench.clock, "cache");
  Json checksums = Json::array();
  if (keep == Keep::checksums) {
    for (const TensorView& tensor : outputs.tensors) checksums.push_back(checksum_of(tensor));
  }
  Json native_dtypes = Json::array();
  for (const DType dtype : result.native_dtypes) native_dtypes.push_back(name_of(dtype));
  workbench.references.store(key,
                             {{"value", outputs.value},
                              {"tensors", layout_of(outputs.tensors)},
                              {"checksums", checksums},
                              {"native_dtypes", native_dtypes},
                              {"raw_layout", result.raw_layout},
                              {"raw_elements", result.raw_elements},
                              {"in_place", result.in_place},
                              {"is_uniform", result.is_uniform}},
                             *seconds, payload);
}

}  // namespace kb
