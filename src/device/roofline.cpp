#include "device/roofline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.hpp"

namespace kb {
namespace {

double matrix_rate(const Peaks& peaks, DType dtype) {
  const auto found = peaks.matrix_rates.find(dtype);
  if (found != peaks.matrix_rates.end()) return found->second;
  double highest = 0;
  for (const auto& entry : peaks.matrix_rates) highest = std::max(highest, entry.second);
  return highest;
}

double seconds_for(double amount, double rate) {
  if (amount <= 0) return 0;
  if (!(rate > 0)) throw std::invalid_argument("the hardware peaks lack a rate");
  return amount / rate;
}

/// At best the caches start and end full of the data, and all levels work at once. So a level
/// carries only what the smaller ones cannot hold between them.
double memory_seconds(double bytes, const std::vector<MemoryLevel>& levels) {
  double seconds = 0;
  for (const MemoryLevel& level : levels) {
    seconds = std::max(seconds, seconds_for(bytes, level.bytes_per_second));
    bytes -= level.capacity_bytes;
  }
  return seconds;
}

}  // namespace

void to_json(Json& json, const Peaks& peaks) {
  json = {{"memory", Json::array()},
          {"matrix_rates", Json::object()},
          {"vector_rate", peaks.vector_rate}};
  for (const auto& [capacity, rate] : peaks.memory) {
    json["memory"].push_back({{"capacity_bytes", std::isinf(capacity) ? Json() : Json(capacity)},
                              {"bytes_per_second", rate}});
  }
  for (const auto& [dtype, rate] : peaks.matrix_rates) {
    json["matrix_rates"][std::string(name_of(dtype))] = rate;
  }
}

void from_json(const Json& json, Peaks& peaks) {
  peaks = {.vector_rate = json.at("vector_rate")};
  for (const Json& level : json.at("memory")) {
    const Json& capacity = level.at("capacity_bytes");
    peaks.memory.push_back(
        {capacity.is_null() ? std::numeric_limits<double>::infinity() : capacity.get<double>(),
         level.at("bytes_per_second")});
  }
  for (const auto& [name, rate] : json.at("matrix_rates").items()) {
    const auto dtype = parse_dtype(name);
    if (!dtype) throw InputError("the hardware peaks name an unknown dtype '{}'", name);
    peaks.matrix_rates[*dtype] = rate;
  }
}

Bound roofline(const Work& work, const Peaks& peaks) {
  double matrix_seconds = 0;
  for (const auto& [dtype, operations] : work.matrix_operations) {
    matrix_seconds += seconds_for(operations, matrix_rate(peaks, dtype));
  }
  return std::ranges::max(
      {Bound{1e6 * memory_seconds(work.bytes, peaks.memory), "memory"},
       Bound{1e6 * matrix_seconds, "matrix"},
       Bound{1e6 * seconds_for(work.vector_operations, peaks.vector_rate), "vector"}},
      {}, &Bound::microseconds);
}

}  // namespace kb
