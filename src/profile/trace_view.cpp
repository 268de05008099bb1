#include "profile/trace_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "profile/decimal.hpp"
#include "profile/json_scanner.hpp"

namespace kb {
namespace {

constexpr std::string_view step_prefix = "ProfilerStep#";

struct TraceEvent {
  std::string phase, name, category, id, process, thread, start, duration;
  // From "args".
  std::string label, task_type, operation;

  std::string* field(std::span<const std::string> keys) {
    using Fields = std::map<std::string_view, std::string TraceEvent::*>;
    static const Fields outer{{"ph", &TraceEvent::phase},     {"name", &TraceEvent::name},
                              {"cat", &TraceEvent::category}, {"id", &TraceEvent::id},
                              {"pid", &TraceEvent::process},  {"tid", &TraceEvent::thread},
                              {"ts", &TraceEvent::start},     {"dur", &TraceEvent::duration}};
    static const Fields inner{{"name", &TraceEvent::label},
                              {"Task Type", &TraceEvent::task_type},
                              {"operation", &TraceEvent::operation}};
    if (keys.size() != 2 && (keys.size() != 3 || keys[1] != "args")) return nullptr;
    const Fields& fields = keys.size() == 2 ? outer : inner;
    const auto found = fields.find(keys.back());
    return found == fields.end() ? nullptr : &(this->*found->second);
  }

  int64_t start_ns() const {
    const std::optional<int64_t> ns = parse_decimal(start, 3);
    if (!ns || *ns < 0 || *ns > max_timestamp_ns) throw BadProfile("an event has no valid 'ts'");
    return *ns;
  }

  DeviceTask as_task(DeviceTask::Kind kind) const {
    const std::optional<int64_t> ns = parse_decimal(duration, 3);
    if (!ns || *ns > max_duration_ns) throw BadProfile("an event has no valid 'dur'");
    return {.kind = kind,
            .name = name,
            .start_ns = start_ns(),
            .duration_ns = std::max<int64_t>(*ns, 0)};
  }

  /// What ties the end of a flow to its task.
  std::string place() const { return fmt::format("{} {} {}", process, thread, start_ns()); }

  bool is_on_ai_cpu() const { return task_type == "AI_CPU" || task_type == "KERNEL_AICPU"; }

  /// Nothing for a task that does no work on data, such as a wait for an event.
  std::optional<DeviceTask::Kind> task_kind() const {
    static const std::set<std::string_view> kernels{
        "AI_CORE",       "AI_VECTOR_CORE", "AIV_SQE",        "MIX_AIC",        "MIX_AIV",
        "KERNEL_AICORE", "KERNEL_AIVEC",   "KERNEL_MIX_AIC", "KERNEL_MIX_AIV", "DSA_SQE"};
    if (kernels.contains(task_type) || is_on_ai_cpu()) return DeviceTask::Kind::kernel;
    if (task_type == "PCIE_DMA_SQE") return DeviceTask::Kind::transfer;
    if (task_type != "SDMA_SQE" && !name.starts_with("MEMCPY") && !name.starts_with("MEMSET")) {
      return std::nullopt;
    }
    const bool names_host = to_lower(operation).find("host") != std::string::npos;
    return names_host ? DeviceTask::Kind::transfer : DeviceTask::Kind::copy;
  }

  /// For a call on the host that moves or fills memory by itself, and so shows as no task.
  std::optional<DeviceTask::Kind> blocking_kind() const {
    if (!task_type.empty() || name.find("Async") != std::string::npos) return std::nullopt;
    if (name.starts_with("AscendCL@aclrtMemcpy")) return DeviceTask::Kind::transfer;
    if (name.starts_with("AscendCL@aclrtMemset")) return DeviceTask::Kind::copy;
    return std::nullopt;
  }
};

int64_t host_step_at(const std::vector<int64_t>& step_starts, int64_t ns) {
  return std::max<int64_t>(std::ranges::upper_bound(step_starts, ns) - step_starts.begin() - 1, 0);
}

int64_t traced_start(const TracedTask& traced) { return traced.task.start_ns; }

/// Events come in any order, so they are tied together at the end.
class TraceCollector {
 public:
  void add(const TraceEvent& event) {
    if (event.phase == "M" && event.name == "process_name" && event.label == "Ascend Hardware") {
      card_processes_.insert(event.process);
    } else if (event.category == "HostToDevice") {
      if (event.phase == "s") launches_by_flow_[event.id] = event.start_ns();
      if (event.phase == "f") flows_by_place_[event.place()] = event.id;
    } else if (event.phase == "X") {
      add_span(event);
    }
  }

  TraceView finish() {
    TraceView view{.step_starts_ns = step_starts()};
    std::vector<TracedTask> unlaunched;
    // By step: how far the card's clock is ahead, give or take the time of the quickest launch.
    std::map<int64_t, int64_t> leads;
    for (auto& [traced, process, place] : spans_) {
      if (!card_processes_.contains(process)) continue;
      const std::optional<int64_t> launch = launch_of(place);
      DeviceTask& task = traced.task;
      if (launch) {
        task.step = host_step_at(view.step_starts_ns, *launch);
        int64_t& lead = leads.try_emplace(*task.step, INT64_MAX).first->second;
        lead = std::min(lead, task.start_ns - *launch);
      }
      (launch ? view.tasks : unlaunched).push_back(std::move(traced));
    }
    std::ranges::stable_sort(view.tasks, {}, traced_start);
    for (TracedTask& traced : unlaunched) traced.task.step = view.step_at(traced.task.start_ns);
    std::ranges::move(unlaunched, std::back_inserter(view.tasks));

    for (DeviceTask& copy : blocking_copies_) {
      copy.step = host_step_at(view.step_starts_ns, copy.start_ns);
      // Our own transfers lie in steps without tasks, and go by the next step that has some.
      auto lead = leads.lower_bound(*copy.step);
      if (lead == leads.end() && !leads.empty()) --lead;
      if (lead != leads.end()) {
        copy.start_ns += std::clamp(lead->second, -copy.start_ns, max_timestamp_ns - copy.start_ns);
      }
      view.tasks.push_back({std::move(copy)});
    }
    std::ranges::stable_sort(view.tasks, {}, traced_start);
    return view;
  }

 private:
  struct Span {
    TracedTask traced;
    std::string process;
    std::string place;
  };

  void add_span(const TraceEvent& event) {
    if (event.category == "cpu_op") {
      if (event.name.starts_with(step_prefix)) steps_.emplace(event.start_ns(), event.name);
    } else if (const auto blocking = event.blocking_kind()) {
      blocking_copies_.push_back(event.as_task(*blocking));
    } else if (const auto kind = event.task_kind()) {
      spans_.push_back(
          {{event.as_task(*kind), event.is_on_ai_cpu()}, event.process, event.place()});
    }
  }

  std::vector<int64_t> step_starts() const {
    if (steps_.empty()) throw BadProfile("it has no steps");
    std::vector<int64_t> starts;
    for (const auto& [start, name] : steps_) {
      if (name != fmt::format("{}{}", step_prefix, starts.size())) {
        throw BadProfile(fmt::format("step {} is missing or out of order", starts.size()));
      }
      starts.push_back(start);
    }
    return starts;
  }

  std::optional<int64_t> launch_of(const std::string& place) const {
    const auto flow = flows_by_place_.find(place);
    if (flow == flows_by_place_.end()) return std::nullopt;
    const auto launch = launches_by_flow_.find(flow->second);
    if (launch == launches_by_flow_.end()) return std::nullopt;
    return launch->second;
  }

  std::set<std::string> card_processes_;
  std::map<std::string, int64_t> launches_by_flow_;
  std::map<std::string, std::string> flows_by_place_;
  std::multimap<int64_t, std::string> steps_;
  std::vector<Span> spans_;
  Timeline blocking_copies_;
};

}  // namespace

int64_t TraceView::step_at(int64_t start_ns) const {
  int64_t step = host_step_at(step_starts_ns, start_ns);
  const auto later = std::ranges::lower_bound(tasks, start_ns, {}, traced_start);
  if (later != tasks.begin()) step = std::max(step, std::prev(later)->task.step.value_or(step));
  if (later != tasks.end()) step = std::min(step, later->task.step.value_or(step));
  return step;
}

TraceView parse_trace_view(std::string_view text) {
  TraceCollector collector;
  TraceEvent event;
  const auto scalar = [&](std::span<const std::string> keys, std::string_view value) {
    if (std::string* field = event.field(keys)) *field = value;
  };
  const auto end_of_object = [&](std::span<const std::string> keys) {
    if (keys.size() == 1) collector.add(std::exchange(event, {}));
  };
  scan_json(text, {scalar, end_of_object});
  return collector.finish();
}

}  // namespace kb
