#include "profile/kineto_trace.hpp"

#include <map>
#include <utility>

#include "profile/decimal.hpp"
#include "profile/json_scanner.hpp"

namespace kb {
namespace {

constexpr std::string_view kineto_step_prefix = "ProfilerStep#";

struct KinetoEvent {
  std::string category;
  std::string name;
  std::string start;
  std::string duration;
  std::string correlation;
};

int64_t kineto_number(std::string_view text, int places, int64_t most) {
  const std::optional<int64_t> number = parse_decimal(text, places);
  if (!number || *number < 0 || *number > most) throw BadProfile("an event has a bad number");
  return *number;
}

class KinetoReader {
 public:
  void add(const KinetoEvent& event) {
    const std::string& category = event.category;
    const auto start_ns = [&] { return kineto_number(event.start, 3, max_timestamp_ns); };
    if (category == "user_annotation" && event.name.starts_with(kineto_step_prefix)) {
      steps_[start_ns()] =
          kineto_number(event.name.substr(kineto_step_prefix.size()), 0, max_timestamp_ns);
    } else if (category == "cuda_runtime" || category == "cuda_driver") {
      launches_[event.correlation] = start_ns();
    } else if (category == "kernel" || category == "gpu_memcpy" || category == "gpu_memset") {
      tasks_.push_back({.kind = kind_of(event),
                        .name = event.name,
                        .start_ns = start_ns(),
                        .duration_ns = kineto_number(event.duration, 3, max_duration_ns)});
      correlations_.push_back(event.correlation);
    }
  }

  Timeline finish() {
    for (size_t i = 0; i < tasks_.size(); ++i) {
      const auto launch = launches_.find(correlations_[i]);
      if (launch == launches_.end()) continue;
      const auto later = steps_.upper_bound(launch->second);
      if (later != steps_.begin()) tasks_[i].step = std::prev(later)->second;
    }
    return std::move(tasks_);
  }

 private:
  static DeviceTask::Kind kind_of(const KinetoEvent& event) {
    if (event.category == "kernel") return DeviceTask::Kind::kernel;
    const bool stays = event.category == "gpu_memset" || event.name.starts_with("Memcpy DtoD");
    return stays ? DeviceTask::Kind::copy : DeviceTask::Kind::transfer;
  }

  /// By their start on the host.
  std::map<int64_t, int64_t> steps_;
  std::map<std::string, int64_t> launches_;
  Timeline tasks_;
  std::vector<std::string> correlations_;
};

}  // namespace

Timeline parse_kineto_trace(std::string_view text) {
  using Keys = std::span<const std::string>;
  KinetoReader reader;
  KinetoEvent event;
  const auto is_in_event = [](Keys keys) { return keys.size() >= 2 && keys[0] == "traceEvents"; };
  const auto scalar = [&](Keys keys, std::string_view value) {
    if (!is_in_event(keys)) return;
    const std::string& key = keys.back();
    if (keys.size() == 4 && key == "correlation") event.correlation = value;
    if (keys.size() != 3) return;
    if (key == "cat") event.category = value;
    if (key == "name") event.name = value;
    if (key == "ts") event.start = value;
    if (key == "dur") event.duration = value;
  };
  const auto end_of_object = [&](Keys keys) {
    if (is_in_event(keys) && keys.size() == 2) reader.add(std::exchange(event, {}));
  };
  scan_json(text, {scalar, end_of_object});
  return reader.finish();
}

}  // namespace kb
