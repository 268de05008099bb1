// Compiled into every plugin, and never into the core.

#include <atomic>

#include "plugin/crossing.hpp"
#include "plugin/plugin.hpp"

namespace kb {
namespace {

std::atomic<const CoreFunctions*> core_functions;

const CoreFunctions& core() { return *core_functions; }

}  // namespace

std::optional<std::string>& crossing_exception() { return core().crossing_exception(); }

void convert(DType from, const std::byte* source, DType to, std::byte* destination, size_t count) {
  Crossing::caller()([&] { return core().convert(from, source, to, destination, count); });
}

double baseline_cap_us(double t_hw_us) { return core().baseline_cap_us(t_hw_us); }
std::optional<double> hap(const CaseFacts& facts) { return core().hap(facts); }
std::optional<double> speedup(const CaseFacts& facts) { return core().speedup(facts); }

extern "C" {

// Keeps one stamp from a linker that drops unused data.
[[gnu::visibility("default")]] const char* kernel_bench_plugin_stamp() { return plugin_stamp; }

[[gnu::visibility("default")]] PluginEntry kernel_bench_plugin_entry;

bool kernel_bench_plugin_entry(const CoreFunctions& functions, const Registries& offered,
                               Registries& added) {
  core_functions = &functions;
  return Crossing::callee()([&] {
    Registries known;
    add_crossing_parts(offered, {}, Crossing::caller(), known);
    Registries own = known;
    register_plugin(own);
    add_crossing_parts(own, known, Crossing::callee(), added);
    return true;
  });
}
}

}  // namespace kb
