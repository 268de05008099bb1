#include "tools/doctor.hpp"

#include <unistd.h>

#include <algorithm>

#include "accelerator/ascend_host.hpp"
#include "judge/workbench.hpp"
#include "tools/doctor_probe.hpp"
#include "tools/doctor_software.hpp"

namespace kb {
namespace {

constexpr const char* ascend_manager_node = "/dev/davinci_manager";

class Doctor {
  using enum Diagnosis::Level;

 public:
  Doctor(Settings settings, const Registries& registries, const TellDiagnosis& tell)
      : settings_(std::move(settings)), tell_(tell), probe_(registries) {}

  void run() {
    const bool has_device = find_cards();
    bool can_run = diagnose_libraries(settings_.installation, settings_.device, tell_);
    check_storage();
    check_sandbox();
    const Settings aimed = probe_.aimed(settings_);
    const Workbench workbench(aimed, aimed.filter.task_dir, accelerator_.get());
    settings_.timed &=
        diagnose_programs(settings_.installation, settings_.device, workbench.confinement, tell_);
    if (settings_.device == "npu") can_run &= check_ascend_access();
    if (!has_device) return;
    if (!can_run) {
      tell_({warning, settings_.device, "was not tried", "Fix the problems above first"});
    } else if (accelerator_) {
      try_cards();
    } else {
      try_alone(settings_, "cpu");
    }
  }

 private:
  /// Settles `settings_.device`, and leaves the healthy cards in `settings_.device_ids`.
  bool find_cards() {
    if (settings_.device.empty() && fs::exists(ascend_manager_node)) settings_.device = "npu";
    std::vector<CardStatus> cards;
    try {
      accelerator_ = choose_accelerator(settings_.device);
      settings_.device = accelerator_ ? accelerator_->kind() : "cpu";
      if (!accelerator_) return true;
      cards = accelerator_->cards();
    } catch (const InputError& error) {
      tell_({problem, settings_.device, error.what(),
             "Get the driver's own tool to list the cards for this user, or pass --device cpu"});
      settings_.device_ids.clear();
      return false;
    }
    keep_healthy(cards);
    return !settings_.device_ids.empty();
  }

  void keep_healthy(const std::vector<CardStatus>& cards) {
    const std::vector<int> asked = std::exchange(settings_.device_ids, {});
    for (const int id : asked) {
      if (std::ranges::count(cards, id, &CardStatus::id) > 0) continue;
      throw InputError("--device-id: there is no {}, among {} cards", name_of_card(id),
                       cards.size());
    }
    for (const CardStatus& card : cards) {
      if (!asked.empty() && std::ranges::count(asked, card.id) == 0) continue;
      if (card.problem.empty()) {
        settings_.device_ids.push_back(card.id);
      } else {
        tell_({problem, name_of_card(card.id), card.problem,
               "Evaluations leave it out. Show this to the machine's administrator"});
      }
    }
  }

  void check_storage() const {
    const auto check = [&](const char* subject, const fs::path& directory, Diagnosis::Level level,
                           const char* fix) {
      try {
        fs::create_directories(directory);
        const TemporaryDirectory attempt(directory);
        const double free_gb = static_cast<double>(fs::space(directory).available) / 1e9;
        tell_({ok, subject, fmt::format("{}, {:.0f} GB free", directory.string(), free_gb)});
      } catch (const std::system_error& error) {
        tell_({level, subject,
               fmt::format("cannot write {}: {}", directory.string(), error.code().message()),
               fix});
      }
    };
    check("cache", settings_.cache_dir, warning, "Pass --cache-dir, or set XDG_CACHE_HOME");
    check("state", state_dir(), problem, "Set XDG_STATE_HOME: the secret key is kept there");
  }

  void check_sandbox() {
    if (!settings_.sandboxed) {
      return tell_({warning, "sandbox", "is off, so submissions run with all your rights",
                    "Leave out --sandbox off"});
    }
    try {
      tell_({ok, "sandbox", std::string(name_of(pick_sandbox()))});
    } catch (const InputError& error) {
      tell_({problem, "sandbox", error.what(),
             "Allow user namespaces, or use Linux 5.13 or later with Landlock enabled"});
      // The probe is ours, so the devices can be tried all the same.
      settings_.sandboxed = false;
    }
  }

  bool check_ascend_access() const {
    if (fs::exists(ascend_manager_node) && access(ascend_manager_node, R_OK | W_OK) != 0) {
      tell_({problem, "npu", fmt::format("this user may not open {}", ascend_manager_node),
             "Join the group that owns it, usually HwHiAiUser, and log in again"});
      return false;
    }
    if (settings_.device_ids.empty()) return true;
    const std::vector<SmiChip> chips = visible_ascend_chips();
    for (const int id : settings_.device_ids) {
      const std::vector<std::string>& processes = chips.at(static_cast<size_t>(id)).processes;
      if (processes.empty()) continue;
      tell_({warning, name_of_card(id),
             fmt::format("is in use by process {}, which disturbs timings", join(processes)),
             "Wait for it, or choose other cards with --device-id"});
    }
    return true;
  }

  /// All at once, as an evaluation uses them. A card that is slow to open may be left without a
  /// case, so the rest go again, and those that get nowhere together are tried one by one.
  void try_cards() {
    Settings rest = settings_;
    std::vector<int>& ids = rest.device_ids;
    std::string trouble_together;
    for (size_t passed = 1; passed > 0 && ids.size() > 1;) {
      const ProbeRun together = probe_.run(rest);
      passed = std::erase_if(ids, [&](int id) { return tell_success(together, name_of_card(id)); });
      if (trouble_together.empty() && !ids.empty()) trouble_together = together.cause();
    }
    bool all_work = true;
    for (const int id : std::vector(ids)) {
      ids = {id};
      all_work &= try_alone(rest, name_of_card(id));
    }
    if (all_work && !trouble_together.empty()) {
      tell_({warning, settings_.device,
             "each card works, but not beside the others:\n" + trouble_together,
             "Name cards of one kind with --device-id, or try the other sandbox, by setting "
             "KERNEL_BENCH_SANDBOX to namespaces or landlock"});
    }
  }

  bool try_alone(Settings settings, const std::string& device) {
    const ProbeRun attempt = probe_.run(settings);
    if (tell_success(attempt, device)) return true;
    if (std::exchange(settings.sandboxed, false) && probe_.run(settings).success_on(device)) {
      tell_({problem, device, "works only outside the sandbox; inside:\n" + attempt.cause(),
             "If that names a file, move it under /opt or into the Python environment. Else set "
             "KERNEL_BENCH_SANDBOX to the other of namespaces and landlock. --sandbox off is for "
             "submissions that you trust"});
    } else {
      tell_({problem, device, attempt.cause(),
             accelerator_ ? "If other cards work, leave this one out with --device-id. If none "
                            "does, check the driver against the toolkit's version"
                          : "Check that `python -c 'import torch'` works"});
    }
    return false;
  }

  bool tell_success(const ProbeRun& attempt, const std::string& device) {
    const CaseRecord* success = attempt.success_on(device);
    if (success == nullptr) return false;
    const Json& environment = attempt.run.environment;
    tell_({ok, device,
           fmt::format("{}: copied 1 MiB{}", environment.value(settings_.device, ""),
                       success->timing ? fmt::format(" in {:.1f} us", success->timing->elapsed_us)
                                       : ", untimed")});
    if (accelerator_ && !std::exchange(has_told_anchors_, true))
      tell_anchors(environment, *success);
    return true;
  }

  void tell_anchors(const Json& environment, const CaseRecord& success) const {
    const std::string operators = environment.value("vendor_operators", "");
    if (operators == "missing") {
      return tell_(
          {warning, "operators",
           "the vendor's are not installed: no baseline can be measured, no golden runs on "
           "the card, the L2 cache is flushed by a copy and the clock is not raised",
           "Install CANN's operator package for this chip, or use a suite whose metadata "
           "has this chip's anchors"});
    }
    if (!operators.empty()) tell_({ok, "operators", "the vendor's are installed"});
    if (success.timing_failure) {
      tell_({warning, "anchors", success.timing_failure->message,
             "Use a suite whose metadata has this chip's anchors"});
    } else if (success.timing) {
      tell_({ok, "anchors", "a baseline and a hardware bound can be measured"});
    }
  }

  std::string name_of_card(int id) const { return fmt::format("{}:{}", settings_.device, id); }

  Settings settings_;
  const TellDiagnosis& tell_;
  DoctorsProbe probe_;
  std::unique_ptr<Accelerator> accelerator_;
  bool has_told_anchors_ = false;
};

}  // namespace

void diagnose_machine(Settings settings, const Registries& registries, const TellDiagnosis& tell) {
  Doctor(std::move(settings), registries, tell).run();
}

}  // namespace kb
