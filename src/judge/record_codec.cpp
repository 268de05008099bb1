#include "judge/record_codec.hpp"

#include <tuple>

namespace kb {
namespace {

// A struct is stored as the array of these members. Changing one, or the order of an enum in
// it, needs a new journal format version.

auto members(Failure& it) { return std::tie(it.fault, it.type, it.message); }
auto members(WorstElement& it) { return std::tie(it.index, it.actual, it.expected); }
auto members(RegionResult& it) {
  return std::tie(it.total, it.errors, it.native_errors, it.passed);
}
auto members(Regions& it) { return std::tie(it.small, it.cancellation, it.normal); }
auto members(OutputRecord& it) { return std::tie(it.index, it.name, it.dtype, it.result); }

auto members(OutputResult& it) {
  return std::tie(it.passed, it.cause, it.worst, it.total_count, it.mismatch_count, it.threshold,
                  it.mere, it.mare, it.max_diff, it.mean_diff, it.regions, it.atol, it.rtol,
                  it.metadata);
}

auto members(KernelTime& it) { return std::tie(it.name, it.microseconds); }
auto members(CardTiming& it) {
  return std::tie(it.kernel_us, it.copy_us, it.wall_us, it.kernels, it.figures);
}

auto members(Timing& it) {
  return std::tie(it.elapsed_us, it.median_us, it.spread_us, it.checked_us, it.overhead_us,
                  it.samples_us, it.flags, it.repeated_inputs, it.on_card);
}

auto members(AnchorRecord& it) {
  return std::tie(it.baseline_us, it.baseline_raw_us, it.t_hw_us, it.baseline_source,
                  it.t_hw_source);
}

auto members(CaseRecord& it) {
  return std::tie(it.id, it.number, it.inputs, it.attrs, it.note, it.hidden, it.finished,
                  it.failure, it.outputs, it.timing, it.timing_failure, it.anchors, it.warnings,
                  it.device);
}

auto members(Phase& it) { return std::tie(it.name, it.seconds); }

auto members(OperatorRecord& it) {
  return std::tie(it.id, it.name, it.category, it.level, it.target, it.compilation_error,
                  it.task_error, it.cases);
}

// Never stored, only sent between machines. The binding fails to compile if a member is missing.
auto members(RunRecord& it) {
  auto& [bench, checker, device, hardware, tasks_version, suite, submission, started, timed, built,
         interrupted, suite_operators, hidden_per_operator, public_seed, key_fingerprint,
         agent_skill, base_model, harness, environment, settings, warnings, wall_seconds, phases,
         operators] = it;
  return std::tie(bench, checker, device, hardware, tasks_version, suite, submission, started,
                  timed, built, interrupted, suite_operators, hidden_per_operator, public_seed,
                  key_fingerprint, agent_skill, base_model, harness, environment, settings,
                  warnings, wall_seconds, phases, operators);
}

template <typename T>
concept Struct = requires(T& value) { members(value); };
template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <typename T>
concept Vector = std::same_as<T, std::vector<typename T::value_type>>;

using Moment = std::chrono::system_clock::time_point;

template <typename T>
Json pack(T& value) {
  Json items = Json::array();
  if constexpr (Struct<T>) {
    std::apply([&](auto&... member) { (items.push_back(pack(member)), ...); }, members(value));
  } else if constexpr (Vector<T>) {
    for (auto& item : value) items.push_back(pack(item));
  } else if constexpr (Optional<T>) {
    if (value) items.push_back(pack(*value));
  } else if constexpr (std::same_as<T, Moment>) {
    items = std::chrono::nanoseconds(value.time_since_epoch()).count();
  } else {
    items = value;
  }
  return items;
}

template <typename T>
void unpack(const Json& items, T& value) {
  if constexpr (Struct<T>) {
    size_t next = 0;
    std::apply([&](auto&... member) { (unpack(items.at(next++), member), ...); }, members(value));
  } else if constexpr (Vector<T>) {
    for (const Json& item : items) unpack(item, value.emplace_back());
  } else if constexpr (Optional<T>) {
    if (!items.empty()) unpack(items.at(0), value.emplace());
  } else if constexpr (std::same_as<T, Moment>) {
    value = Moment(std::chrono::nanoseconds(items.get<int64_t>()));
  } else {
    items.get_to(value);
  }
}

template <typename T>
std::string encode_as_cbor(T copy) {
  std::string bytes;
  Json::to_cbor(pack(copy), bytes);
  return bytes;
}

template <typename T>
T decode_from_cbor(std::string_view bytes) {
  T value;
  unpack(Json::from_cbor(bytes), value);
  return value;
}

}  // namespace

std::string encode_record(const CaseRecord& record) { return encode_as_cbor(record); }
CaseRecord decode_record(std::string_view bytes) { return decode_from_cbor<CaseRecord>(bytes); }

std::string encode_run(const RunRecord& run) { return encode_as_cbor(run); }
RunRecord decode_run(std::string_view bytes) { return decode_from_cbor<RunRecord>(bytes); }

}  // namespace kb
