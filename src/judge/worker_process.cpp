#include "judge/worker_process.hpp"

#include "submission/build.hpp"

namespace kb {
namespace {

// Workers keep freed memory, in huge pages: faulting a tensor in costs more than computing it.
// Small blocks are not set aside either, or they would keep the large ones from merging.
constexpr const char* malloc_tunables =
    "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=0x7fffffffffffffff:"
    "glibc.malloc.top_pad=0x4000000:glibc.malloc.hugetlb=1:"
    "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0";

Launch worker_launch(const Workbench& workbench, WorkerProcess::Role role, const fs::path& scratch,
                     const fs::path& site) {
  const Installation& installation = workbench.settings.installation;
  const bool trusted = role == WorkerProcess::Role::reference;
  Launch launch{.arguments = {installation.python, "-u", "-m", "kernel_eval.worker",
                              trusted ? "reference" : "candidate"},
                .environment = python_environment(installation),
                .directory = scratch};
  launch.environment["GLIBC_TUNABLES"] = malloc_tunables;
  // PyTorch would import torch_npu by itself. A worker does so when it is given a card.
  launch.environment["TORCH_DEVICE_BACKEND_AUTOLOAD"] = "0";
  if (!trusted) {
    for (const auto& [name, value] : workbench.submission_environment) {
      launch.environment[name] = value;
    }
    launch.confinement = workbench.confinement;
    launch.confinement.readable.push_back(site);
    launch.confinement.writable = {scratch};
    launch.limits = workbench.limits;
  }
  return launch;
}

}  // namespace

WorkerProcess::WorkerProcess(Workbench& workbench, Role role, const fs::path& site)
    : worker(worker_launch(workbench, role, scratch.path(), site),
             role == Role::reference ? Fault::task : Fault::candidate, workbench.memory_bytes,
             workbench.clock) {}

}  // namespace kb
