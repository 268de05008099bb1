#pragma once

// What differs between accelerators on the judge's side. The worker's side is
// python/kernel_eval/worker/accelerator.py. All else is shared, and is in judge/.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "device/roofline.hpp"
#include "profile/timeline.hpp"

namespace kb {

struct CardStatus {
  /// As PyTorch numbers it in a worker.
  int id = 0;
  /// Empty for a healthy card.
  std::string problem;
};

/// What a chip is, from the name that PyTorch gives it.
struct Chip {
  /// The stem of its metadata file.
  std::string hardware;
  /// Absent if they are not known, and bounds must come from the suite's metadata.
  std::optional<Peaks> peaks;
};

class Accelerator {
 public:
  virtual ~Accelerator() = default;

  /// PyTorch's name for the device, as in "npu".
  virtual std::string kind() const = 0;

  /// The cards that this process may use. Throws InputError, with the cause, if there is none.
  virtual std::vector<CardStatus> cards() const = 0;

  virtual Chip identify(const std::string& chip_name) const = 0;

  /// Strings for the report's environment, such as "cann" and "driver".
  virtual Json versions() const = 0;

  /// What a build or a worker must be able to read in the sandbox to use a card.
  virtual std::vector<fs::path> toolkit_paths() const = 0;

  /// Whether an error's text tells that the card, or its context in that process, has failed.
  virtual bool is_device_fault(std::string_view message) const = 0;

  /// Why PyTorch cannot run a golden on a card, from what its worker said on opening it. Empty if
  /// it can.
  virtual std::string why_no_baselines(const Json& /*card_facts*/) const { return {}; }

  /// `directory` holds what the worker's profiler wrote, so a submission controls all of it, links
  /// included. `site` is where that submission is installed, or empty. Throws BadProfile.
  virtual Timeline read_profile(const fs::path& directory, const std::string& strategy,
                                const fs::path& site) const = 0;

  /// Further figures of a strategy for the report's `op_times`, from the tasks of a case's calls.
  virtual Json strategy_figures(const std::string& /*strategy*/,
                                const std::vector<Timeline>& /*calls*/) const {
    return Json::object();
  }
};

std::unique_ptr<Accelerator> make_ascend();
std::unique_ptr<Accelerator> make_cuda();

/// For Settings::device. Null means the CPU.
std::unique_ptr<Accelerator> choose_accelerator(const std::string& device);

}  // namespace kb
