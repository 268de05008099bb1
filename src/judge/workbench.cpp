#include "judge/workbench.hpp"

#include <cstdlib>

#include "base/parallel.hpp"
#include "device/cpu.hpp"
#include "judge/seed.hpp"
#include "scoring/statistics.hpp"
#include "submission/build.hpp"

namespace kb {
namespace {

// Far above what a parallel build or a JIT needs.
constexpr size_t processes_allowed = 256;
constexpr size_t processes_allowed_per_core = 8;
constexpr size_t output_bytes_allowed = 64 << 20;

// Workers keep freed memory, in huge pages: faulting a tensor in costs more than computing it.
// Small blocks are not set aside either, or they would keep the large ones from merging.
constexpr const char* malloc_tunables =
    "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=0x7fffffffffffffff:"
    "glibc.malloc.top_pad=0x4000000:glibc.malloc.hugetlb=1:"
    "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0";

size_t gigabytes(double count) { return static_cast<size_t>(count * 1e9); }

Confinement confine(const Settings& settings, const fs::path& bench_root) {
  if (!settings.sandboxed) return {};
  const Installation& installation = settings.installation;
  Confinement confinement{.mechanism = pick_sandbox(),
                          .readable = installation.import_paths,
                          .hidden = private_paths(settings, bench_root)};
  if (settings.source_dir.empty()) {
    confinement.readable.insert(confinement.readable.end(),
                                installation.installed_submission.begin(),
                                installation.installed_submission.end());
  }
  return confinement;
}

Launch worker_launch(const Workbench& workbench, WorkerProcess::Role role, const fs::path& scratch,
                     const fs::path& site) {
  const Installation& installation = workbench.settings.installation;
  const bool trusted = role == WorkerProcess::Role::reference;
  Launch launch{.arguments = {installation.python, "-u", "-m", "kernel_eval.worker",
                              trusted ? "reference" : "candidate"},
                .environment = python_environment(installation),
                .directory = scratch};
  launch.environment["GLIBC_TUNABLES"] = malloc_tunables;
  if (!trusted) {
    launch.confinement = workbench.confinement;
    launch.confinement.readable.push_back(site);
    launch.confinement.writable = {scratch};
    launch.limits = workbench.limits;
  }
  return launch;
}

}  // namespace

std::vector<fs::path> private_paths(const Settings& settings, const fs::path& bench_root) {
  const fs::path& root = settings.installation.root;
  std::vector<fs::path> paths{bench_root,         root / "tasks",      root / "examples/tasks",
                              root / "bench_lab", settings.cache_dir,  default_cache_dir(),
                              state_dir(),        settings.reports_dir};
  paths.insert(paths.end(), settings.also_private.begin(), settings.also_private.end());
  for (fs::path& path : paths) {
    std::error_code unreachable;
    const fs::path plain = fs::weakly_canonical(fs::absolute(path), unreachable);
    path = unreachable ? fs::absolute(path) : plain;
  }
  return paths;
}

Workbench::Workbench(const Settings& settings, const fs::path& bench_root)
    : settings(settings),
      memory_bytes(available_memory()),
      key(input_key(settings.seed, state_dir() / "key")),
      cache(settings.cache_dir, gigabytes(settings.cache_size_gb)),
      stack(memory_bytes),
      confinement(confine(settings, bench_root)),
      limits{.memory_bytes =
                 settings.memory_limit_gb ? gigabytes(*settings.memory_limit_gb) : memory_bytes / 2,
             .processes = processes_allowed + processes_allowed_per_core * core_count(),
             .output_bytes = output_bytes_allowed} {}

double Workbench::overhead_us(Worker& worker) {
  overheads_us.insert(worker.overhead_us());
  return median({overheads_us.begin(), overheads_us.end()});
}

WorkerProcess::WorkerProcess(Workbench& workbench, Role role, const fs::path& site)
    : worker(worker_launch(workbench, role, scratch.path(), site),
             role == Role::reference ? Fault::task : Fault::candidate, workbench.memory_bytes,
             workbench.clock) {}

}  // namespace kb
