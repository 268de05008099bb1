#include "profile/ascend_timeline.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "profile/kernel_summary.hpp"
#include "profile/trace_view.hpp"

namespace kb {
namespace {

// The table and the trace round their times separately.
constexpr int64_t same_start_ns = 500;

constexpr std::string_view ai_cpu_suffix = " (AI CPU)";

// Upstream's rule for the mean of aicore_e2e: what lies this far above the least is left out.
constexpr double outlier_us = 50;
constexpr double outlier_ratio = 1.5;

bool is_kernel_task(const DeviceTask& task) { return task.kind == DeviceTask::Kind::kernel; }

/// `kernels` is sorted by start.
const DeviceTask* kernel_starting_at(const Timeline& kernels, int64_t ns) {
  const auto found =
      std::ranges::lower_bound(kernels, ns - same_start_ns, {}, &DeviceTask::start_ns);
  return found != kernels.end() && found->start_ns <= ns + same_start_ns ? &*found : nullptr;
}

TraceView read_trace_view(const FileTree& tree) {
  const std::vector<fs::path> files = tree.find("trace_view.json");
  if (files.size() != 1) {
    throw BadProfile(fmt::format("expected one trace_view.json, and found {}", files.size()));
  }
  return tree.parse(files.front(), parse_trace_view);
}

/// Sorted by start, and without steps.
Timeline read_table_kernels(const FileTree& tree, bool accepts_op_summary,
                            const BuiltInOperators& built_ins) {
  Timeline kernels;
  for (const fs::path& file : find_kernel_tables(tree, accepts_op_summary)) {
    tree.parse(file, [&](std::string_view text) {
      for (KernelTable table(text); table.next();) {
        kernels.push_back({.name = std::string(table[KernelTable::name]),
                           .start_ns = table.start_ns(),
                           .duration_ns = (table.duration_ps() + 500) / 1000,
                           .is_vendors = built_ins.worked_on_data(table)});
      }
    });
  }
  std::ranges::stable_sort(kernels, {}, &DeviceTask::start_ns);
  return kernels;
}

/// Without this, a table that was lost would look like a call that launched nothing.
void require_rows_for(const TraceView& trace, const Timeline& rows) {
  auto row = rows.begin();
  int64_t covered_until = -1;
  for (const auto& [task, is_on_ai_cpu] : trace.tasks) {
    // The runtime has tasks of its own on the AI CPU, and a mixed kernel may show as several.
    if (!is_kernel_task(task) || is_on_ai_cpu) continue;
    for (; row != rows.end() && row->start_ns <= task.start_ns + same_start_ns; ++row) {
      covered_until = std::max(covered_until, row->start_ns + row->duration_ns + same_start_ns);
    }
    if (task.start_ns > covered_until) {
      throw BadProfile("the trace has a kernel that the table of kernels lacks");
    }
  }
}

/// An AI CPU task that steers AI Core kernels lasts as long as they do, so it is charged only with
/// the rest of its time.
Timeline traced_kernels(const TraceView& trace) {
  const std::vector<TracedTask>& tasks = trace.tasks;
  std::vector<uint64_t> core_ns_before{0};
  for (const auto& [task, is_on_ai_cpu] : tasks) {
    const bool is_on_core = is_kernel_task(task) && !is_on_ai_cpu;
    core_ns_before.push_back(core_ns_before.back() + (is_on_core ? task.duration_ns : 0));
  }
  const auto core_ns_until = [&](int64_t ns) {
    const auto start = [](const TracedTask& it) { return it.task.start_ns; };
    return core_ns_before[std::ranges::lower_bound(tasks, ns, {}, start) - tasks.begin()];
  };
  Timeline kernels;
  for (const auto& [task, is_on_ai_cpu] : tasks) {
    if (!is_kernel_task(task)) continue;
    DeviceTask& kernel = kernels.emplace_back(task);
    if (!is_on_ai_cpu) continue;
    const uint64_t enclosed =
        core_ns_until(task.start_ns + task.duration_ns) - core_ns_until(task.start_ns);
    kernel.duration_ns -= static_cast<int64_t>(std::min<uint64_t>(enclosed, task.duration_ns));
    kernel.name += ai_cpu_suffix;
  }
  return kernels;
}

double mean_of(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double to_hundredths(double value) { return std::round(value * 100) / 100; }

}  // namespace

Timeline read_ascend_timeline(const fs::path& directory, std::string_view strategy,
                              const BuiltInOperators& built_ins) {
  const FileTree tree(directory);
  const TraceView trace = read_trace_view(tree);
  const Timeline traced = traced_kernels(trace);
  const Timeline rows = read_table_kernels(tree, strategy != "kernel_details", built_ins);
  const bool prefers_trace = strategy == "trace_view";

  Timeline timeline;
  if (prefers_trace) {
    for (const DeviceTask& kernel : traced) {
      const DeviceTask* row = kernel_starting_at(rows, kernel.start_ns);
      timeline.emplace_back(kernel).is_vendors = row != nullptr && row->is_vendors;
    }
  } else {
    require_rows_for(trace, rows);
  }
  for (const DeviceTask& row : rows) {
    const DeviceTask* kernel = kernel_starting_at(traced, row.start_ns);
    // A row of a kind that the trace's reader does not know counts under every strategy.
    if (prefers_trace && kernel != nullptr) continue;
    timeline.emplace_back(row).step = kernel ? kernel->step : trace.step_at(row.start_ns);
  }
  for (const TracedTask& it : trace.tasks) {
    if (!is_kernel_task(it.task)) timeline.push_back(it.task);
  }
  return timeline;
}

Json trace_view_figures(const std::vector<Timeline>& calls) {
  std::vector<double> core_us;
  std::vector<double> gap_us;
  for (const Timeline& call : calls) {
    double& core = core_us.emplace_back();
    double& gap = gap_us.emplace_back();
    for (const DeviceTask& task : call) {
      if (!is_kernel_task(task)) continue;
      (task.name.ends_with(ai_cpu_suffix) ? gap : core) +=
          static_cast<double>(task.duration_ns) / 1e3;
    }
  }
  if (calls.empty()) return Json::object();
  const double least = std::ranges::min(core_us);
  const double jitter = least > 0 ? (std::ranges::max(core_us) - least) / least : 0;
  std::erase_if(core_us, [&](double us) {
    return us - least >= std::max(outlier_us, outlier_ratio * least);
  });
  return {{"aicore_e2e", to_hundredths(mean_of(core_us))},
          {"aicpukernel_gap", to_hundredths(mean_of(gap_us))},
          {"aicore_e2e_jitter", to_hundredths(jitter)}};
}

}  // namespace kb
