#include "judge/workbench.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "device/cpu.hpp"
#include "judge/seed.hpp"

namespace kb {
namespace {

// Far above what a parallel build or a JIT needs.
constexpr size_t processes_allowed = 256;
constexpr size_t processes_allowed_per_core = 8;
constexpr size_t output_bytes_allowed = 64 << 20;

// Each station reserves this much address space five times, and 16 cards must fit in 128 TB.
constexpr size_t most_memory_bytes = size_t{512} << 30;

size_t gigabytes(double count) { return static_cast<size_t>(count * 1e9); }

Confinement confine(const Settings& settings, const fs::path& bench_root,
                    const Accelerator* accelerator) {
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
  if (accelerator != nullptr) {
    std::ranges::move(accelerator->toolkit_paths(), std::back_inserter(confinement.readable));
    confinement.drives_cuda = accelerator->kind() == "cuda";
  }
  return confinement;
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

Workbench::Workbench(const Settings& settings, const fs::path& bench_root,
                     const Accelerator* accelerator)
    : settings(settings),
      memory_bytes(std::min(available_memory(), most_memory_bytes)),
      key(settings.key ? *settings.key : input_key(settings.seed, state_dir() / "key")),
      cache(settings.cache_dir, gigabytes(settings.cache_size_gb), settings.share),
      references(
          settings.reference_cache_dir.empty() ? settings.cache_dir : settings.reference_cache_dir,
          gigabytes(settings.cache_size_gb)),
      stack(memory_bytes),
      confinement(confine(settings, bench_root, accelerator)),
      limits{.memory_bytes =
                 settings.memory_limit_gb ? gigabytes(*settings.memory_limit_gb) : memory_bytes / 2,
             .processes = processes_allowed + processes_allowed_per_core * core_count(),
             .output_bytes = output_bytes_allowed},
      accelerator(accelerator) {}

Workbench::Workbench(const Workbench& first, Card* on_card)
    : settings(first.settings),
      shared_clock(first.shared_clock),
      memory_bytes(first.memory_bytes),
      key(first.key),
      cache(first.cache),
      references(first.references),
      stack(memory_bytes),
      confinement(first.confinement),
      limits(first.limits),
      submission_environment(first.submission_environment),
      accelerator(first.accelerator),
      card(on_card),
      chip(first.chip) {}

std::unique_ptr<Workbench> Workbench::another(Card* on_card) const {
  return std::unique_ptr<Workbench>(new Workbench(*this, on_card));
}

}  // namespace kb
