#include <algorithm>
#include <cctype>
#include <limits>

#include "accelerator/accelerator.hpp"
#include "accelerator/driver_tool.hpp"
#include "base/error.hpp"
#include "base/variables.hpp"
#include "profile/file_tree.hpp"
#include "profile/kineto_trace.hpp"

namespace kb {
namespace {

/// The driver's version, once for each card.
std::vector<std::string> ask_nvidia_smi() {
  const fs::path program = find_program("nvidia-smi", environment_variable("PATH"));
  if (program.empty()) throw InputError("no CUDA card: nvidia-smi is not on the PATH");
  const std::string output = ask_driver_tool(
      {program, "--query-gpu=driver_version", "--format=csv,noheader"}, "no CUDA card");
  if (trim(output).empty()) throw InputError("no CUDA card: nvidia-smi lists none");
  const std::vector<std::string_view> lines = split(trim(output), '\n');
  return {lines.begin(), lines.end()};
}

/// NVIDIA's figures for the SXM forms of the H100 and the H200, which share a die; without
/// sparsity.
Peaks hopper_peaks(double terabytes_per_second) {
  constexpr double tensor_cores = 989.4e12;
  return {.memory = {{std::numeric_limits<double>::infinity(), terabytes_per_second * 1e12}},
          .matrix_rates = {{DType::float16, tensor_cores},
                           {DType::bfloat16, tensor_cores},
                           {DType::int8, 2 * tensor_cores},
                           {DType::float32, tensor_cores / 2}},
          .vector_rate = 133.8e12};
}

class Cuda final : public Accelerator {
 public:
  std::string kind() const override { return "cuda"; }

  std::vector<CardStatus> cards() const override {
    size_t count = drivers_.size();
    if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) {
      // The runtime stops at the first entry that names no card, and numbers the rest from 0.
      const std::vector<std::string_view> entries = split(visible, ',');
      const auto end = std::ranges::find_if(
          entries, [](std::string_view entry) { return entry.empty() || entry.front() == '-'; });
      count = std::min<size_t>(count, end - entries.begin());
    }
    if (count == 0) throw InputError("no CUDA card: CUDA_VISIBLE_DEVICES names none");
    std::vector<CardStatus> cards(count);
    for (size_t i = 0; i < count; ++i) cards[i].id = static_cast<int>(i);
    return cards;
  }

  Chip identify(const std::string& chip_name) const override {
    Chip chip{to_lower(chip_name)};
    std::ranges::replace_if(chip.hardware, [](unsigned char c) { return !std::isalnum(c); }, '_');
    if (chip.hardware == "nvidia_h100_80gb_hbm3") chip.peaks = hopper_peaks(3.35);
    if (chip.hardware == "nvidia_h200") chip.peaks = hopper_peaks(4.8);
    return chip;
  }

  Json versions() const override { return {{"driver", drivers_.front()}}; }

  std::vector<fs::path> toolkit_paths() const override {
    const fs::path home = environment_variable("CUDA_HOME");
    return home.is_absolute() ? std::vector{home} : std::vector<fs::path>();
  }

  bool is_device_fault(std::string_view message) const override {
    return message.find("CUDA error") != std::string_view::npos;
  }

  Timeline read_profile(const fs::path& directory, const std::string& /*strategy*/,
                        const fs::path& /*site*/) const override {
    return FileTree(directory).parse("trace.json", parse_kineto_trace);
  }

 private:
  std::vector<std::string> drivers_ = ask_nvidia_smi();
};

}  // namespace

std::unique_ptr<Accelerator> make_cuda() { return std::make_unique<Cuda>(); }

}  // namespace kb
