#include <algorithm>
#include <array>
#include <charconv>
#include <mutex>

#include "accelerator/ascend_host.hpp"
#include "base/variables.hpp"
#include "profile/ascend_timeline.hpp"

namespace kb {
namespace {

// The runtime's codes (rt_error_codes.h) for a task or a card that has failed, as inclusive ranges.
// After any of them the context takes no more work. Running out of memory is not one.
constexpr std::array<std::pair<int, int>, 8> ascend_fault_codes{{
    {107019, 107020},  // a task or a wait timed out
    {107022, 107023},  // a task was aborted
    {507000, 507001},  // the runtime or the task scheduler
    {507010, 507018},  // heartbeat, DMA, AI Core, AI CPU
    {507033, 507036},  // setting up the card, vector core
    {507042, 507057},  // out of bounds, synchronisation, FFTS, memory, ECC, links
    {507899, 507901},  // the driver
    {507914, 507914},  // a port's memory
}};

// How torch_npu reports a failure in its launching thread, which is final for the process too.
constexpr std::string_view failed_task_queue = "The Inner error is reported as above";

bool begins_with_fault_code(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(": "), text.size()));
  int code = 0;
  std::from_chars(text.data(), text.data() + text.size(), code);
  return std::ranges::any_of(ascend_fault_codes, [&](const auto& range) {
    return range.first <= code && code <= range.second;
  });
}

OperatorTypes installed_built_in_types() {
  const fs::path opp = environment_variable("ASCEND_OPP_PATH");
  if (opp.empty()) return {};
  const fs::path built_in = opp / "built-in/op_impl";
  OperatorTypes types = operator_types_in({built_in / "ai_core/tbe/config", built_in / "aicpu"});
  // A submission that was installed by hand has its operators in one of these.
  std::vector<fs::path> custom{opp / "vendors"};
  const std::string listed = environment_variable("ASCEND_CUSTOM_OPP_PATH");
  for (const std::string_view directory : split(listed, ':')) custom.emplace_back(directory);
  for (const std::string& type : operator_types_in(custom)) types.erase(type);
  return types;
}

class Ascend final : public Accelerator {
 public:
  std::string kind() const override { return "npu"; }
  std::vector<CardStatus> cards() const override { return ascend_cards(); }
  Chip identify(const std::string& chip_name) const override { return identify_ascend(chip_name); }
  Json versions() const override { return versions_; }
  std::vector<fs::path> toolkit_paths() const override { return ascend_toolkit_paths(); }

  bool is_device_fault(std::string_view message) const override {
    constexpr std::string_view before_code = "error code is";
    for (size_t at = 0; (at = message.find(before_code, at)) != message.npos;) {
      at += before_code.size();
      if (begins_with_fault_code(message.substr(at))) return true;
    }
    return message.find(failed_task_queue) != message.npos;
  }

  std::string why_no_baselines(const Json& card_facts) const override {
    if (card_facts.value("vendor_operators", "") != "missing") return {};
    return "no baseline can be measured without CANN's built-in operators; install them, or give "
           "the suite a metadata file for this hardware";
  }

  Timeline read_profile(const fs::path& directory, const std::string& strategy,
                        const fs::path& site) const override {
    return read_ascend_timeline(directory, strategy, BuiltInOperators(built_in_types(), site));
  }

  Json strategy_figures(const std::string& strategy,
                        const std::vector<Timeline>& calls) const override {
    return strategy == "trace_view" ? trace_view_figures(calls) : Json::object();
  }

 private:
  /// Tens of megabytes of JSON, so read once, and only by a run that is timed.
  OperatorTypes built_in_types() const {
    const std::scoped_lock lock(reading_types_);
    if (!built_in_types_) built_in_types_ = installed_built_in_types();
    return *built_in_types_;
  }

  Json versions_ = ascend_versions();
  mutable std::mutex reading_types_;
  mutable std::optional<OperatorTypes> built_in_types_;
};

}  // namespace

std::unique_ptr<Accelerator> make_ascend() { return std::make_unique<Ascend>(); }

}  // namespace kb
