#pragma once

#include "judge/measured_anchors.hpp"
#include "judge/plan.hpp"

namespace kb {

/// Where one case at a time gets its inputs, its truth and its anchors.
struct Desk {
  /// Starts the reference worker.
  explicit Desk(std::unique_ptr<Workbench> own)
      : workbench(std::move(own)), reference(*workbench), anchors(*workbench, reference) {}

  void turn_to(const PlannedTask& planned, const GoldenLoader& goldens) {
    if (loaded == &planned) return;
    loaded = nullptr;
    reference.switch_to(goldens.locate(planned.task->spec));
    loaded = &planned;
  }

  void give_back_memory() {
    workbench->stack.trim();
    reference.dismiss();
  }

  std::unique_ptr<Workbench> workbench;
  Reference reference;
  AnchorMeter anchors;
  const PlannedTask* loaded = nullptr;
};

}  // namespace kb
