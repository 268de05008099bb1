#include "accelerator/ascend_host.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>

#include "base/error.hpp"
#include "base/variables.hpp"
#include "device/ascend_peaks.hpp"
#include "suite/anchors.hpp"

namespace kb {
namespace {

constexpr const char* driver_install_record = "/etc/ascend_install.info";

/// The value in a file of "key=value" lines. Empty if there is no such file or line.
std::string install_setting(const fs::path& file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    const std::vector<std::string_view> parts = split(line, '=');
    if (parts.size() == 2 && to_lower(trim(parts[0])) == key) return std::string(trim(parts[1]));
  }
  return {};
}

fs::path ascend_driver_directory() {
  const fs::path prefix = install_setting(driver_install_record, "driver_install_path_param");
  return (prefix.is_absolute() ? prefix : "/usr/local/Ascend") / "driver";
}

std::string cann_version() {
  const fs::path home = cann_home();
  if (home.empty()) return {};
  // The components' own files come last: before CANN 8.5 they count in numbers of their own.
  for (const char* file :
       {"aarch64-linux/ascend_toolkit_install.info", "x86_64-linux/ascend_toolkit_install.info",
        "ascend_toolkit_install.info", "compiler/version.info", "version.info"}) {
    std::string version = install_setting(home / file, "version");
    if (!version.empty()) return version;
  }
  return {};
}

std::string ascend_driver_version() {
  std::string version = install_setting(ascend_driver_directory() / "version.info", "version");
  if (!version.empty()) return version;
  try {
    return ask_npu_smi().driver_version;
  } catch (const InputError&) {
    return {};
  }
}

/// Reads the list as the runtime does: up to the first blank, or the first id that is no device.
std::vector<SmiChip> chips_named_by(const char* variable, const std::vector<SmiChip>& chips) {
  const std::string list = environment_variable(variable);
  std::vector<SmiChip> named;
  std::optional<size_t> previous;
  for (const std::string_view word : split(split(list, ' ').front(), ',')) {
    size_t id = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), id);
    if (error != std::errc() || end != word.data() + word.size() || id >= chips.size()) break;
    if (previous >= id) throw InputError("no NPU: the ids in {}='{}' must ascend", variable, list);
    named.push_back(chips[id]);
    previous = id;
  }
  if (named.empty()) {
    throw InputError("no NPU: {}='{}' begins with none of this machine's devices, 0 to {}",
                     variable, list, chips.size() - 1);
  }
  return named;
}

}  // namespace

bool has_ascend_driver() { return !find_npu_smi().empty(); }

std::vector<SmiChip> visible_ascend_chips() {
  std::vector<SmiChip> chips = ask_npu_smi().chips;
  // python_environment() hands the first to workers under the name of the second.
  for (const char* variable : {"BENCH_DEVICE_VISIBILITY", "ASCEND_RT_VISIBLE_DEVICES"}) {
    if (std::getenv(variable) != nullptr) return chips_named_by(variable, chips);
  }
  return chips;
}

fs::path cann_home() {
  const std::string home = environment_variable("ASCEND_HOME_PATH");
  return home.empty() ? environment_variable("ASCEND_TOOLKIT_HOME") : home;
}

std::vector<CardStatus> ascend_cards() {
  std::vector<CardStatus> cards;
  for (const SmiChip& chip : visible_ascend_chips()) {
    CardStatus& card = cards.emplace_back(CardStatus{.id = static_cast<int>(cards.size())});
    if (chip.health == "OK") continue;
    card.problem = fmt::format("its health is '{}'; see `npu-smi info -t health -i {} -c {}`",
                               chip.health, chip.card, chip.chip);
  }
  return cards;
}

Chip identify_ascend(const std::string& soc_name) {
  Chip chip{.hardware = short_device_name(soc_name)};
  // The one alias that is the same die. The others join parts of different sizes, and the peaks of
  // a smaller one would give a bound that an honest kernel can beat.
  const std::string part = chip.hardware == "910b2c" ? "910b2" : chip.hardware;
  if (std::ranges::count(ascend_parts(), part) > 0) chip.peaks = ascend_peaks(part);
  return chip;
}

Json ascend_versions() {
  Json versions = Json::object();
  if (const std::string cann = cann_version(); !cann.empty()) versions["cann"] = cann;
  if (const std::string driver = ascend_driver_version(); !driver.empty()) {
    versions["driver"] = driver;
  }
  return versions;
}

std::vector<fs::path> ascend_toolkit_paths() {
  // The runtime reads the record, which is often for root's eyes only, to find the driver. Build
  // scripts ask npu-smi for the chip.
  std::vector<fs::path> paths{driver_install_record, ascend_driver_directory(), find_npu_smi()};
  const fs::path home = environment_variable("HOME");
  const auto is_too_wide = [&](const fs::path& path) {
    return !path.has_relative_path() || is_within(home, path);
  };
  for (const char* variable :
       {"ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME", "ASCEND_OPP_PATH", "ASCEND_AICPU_PATH",
        "ASCEND_CUSTOM_OPP_PATH", "ATB_HOME_PATH", "TOOLCHAIN_HOME", "BISHENG_INSTALL_PATH",
        "TRITON_NPU_COMPILER_PATH", "TL_ROOT", "PTO_TILE_LIB_CODE_PATH"}) {
    const std::string list = environment_variable(variable);
    for (const std::string_view entry : split(list, ':')) {
      fs::path path = (fs::path(entry) / "").lexically_normal().parent_path();
      // This directory holds only links into the versions beside it.
      if (path.filename() == "latest" && !is_too_wide(path.parent_path())) {
        path = path.parent_path();
      }
      if (path.is_absolute() && !is_too_wide(path)) paths.push_back(path);
    }
  }
  std::erase(paths, fs::path());
  return paths;
}

}  // namespace kb
