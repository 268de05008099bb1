#pragma once

#include "accelerator/accelerator.hpp"
#include "cache/cache.hpp"
#include "judge/footprint.hpp"
#include "judge/settings.hpp"
#include "worker/worker.hpp"

namespace kb {

/// What all parts of one evaluation share.
struct Workbench {
  /// `bench_root` is hidden from untrusted code.
  Workbench(const Settings& settings, const fs::path& bench_root,
            const Accelerator* accelerator = nullptr);

  /// A workbench for another thread of the same run, with a stack of its own.
  std::unique_ptr<Workbench> another(Card* on_card) const;

  /// Throws the harness's CaseError for a case that cannot fit.
  void admit(const Footprint& footprint) const {
    footprint.require(memory_bytes);
    if (make_room) make_room(footprint);
  }

  const Settings& settings;
  std::shared_ptr<PhaseClock> shared_clock = std::make_shared<PhaseClock>();
  PhaseClock& clock = *shared_clock;
  /// What was free when the run began. Workers and the judge keep what they have used.
  size_t memory_bytes;
  /// Set while a station prepares a case. It may restart the reference worker.
  std::function<void(const Footprint&)> make_room;
  Digest key;
  Cache cache;
  /// For what depends on the key.
  Cache references;
  TensorStack stack;
  /// For the build and the candidate.
  Confinement confinement;
  Limits limits;
  /// Variables that the installed submission needs.
  std::map<std::string, std::string> submission_environment;
  /// Where the candidate runs; both are null on the CPU.
  const Accelerator* accelerator = nullptr;
  Card* card = nullptr;
  /// Its name, as in "Ascend910B2".
  std::string chip;

 private:
  Workbench(const Workbench& first, Card* on_card);
};

/// The tasks, the cache, the key and the reports, which a submission must never see.
std::vector<fs::path> private_paths(const Settings& settings, const fs::path& bench_root);

}  // namespace kb
