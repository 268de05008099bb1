#include "tools/doctor.hpp"

#include "cli/eval_flags.hpp"
#include "process/interrupt.hpp"
#include "report/escape.hpp"

namespace kb {
namespace {

constexpr const char* doctor_examples = R"(Examples:
  kernel-bench doctor
  kernel-bench doctor --device npu --device-id 3

Exit status: 0 no problem, warnings aside; 1 problems; 2 bad usage.)";

// In the order of Diagnosis::Level.
constexpr auto diagnosis_levels = std::to_array({"ok", "warning", "problem"});

struct DoctorOptions {
  Settings settings;
  bool json = false;
};

void print_diagnosis(const char* level, const Diagnosis& diagnosis) {
  std::string_view subject = diagnosis.subject;
  const std::string text =
      diagnosis.finding + (diagnosis.fix.empty() ? "" : "\nFix: " + diagnosis.fix);
  for (const std::string_view line : split(text, '\n')) {
    fmt::print("{:<9}{:<11} {}\n", std::exchange(level, ""), std::exchange(subject, ""),
               printable(line));
  }
  // The next may be a minute away.
  std::fflush(stdout);
}

int run_doctor(DoctorOptions& options, const Context& context) {
  resolve_settings(options.settings, context);
  const InterruptScope interrupts;
  Json checks = Json::array();
  int warnings = 0;
  int problems = 0;
  diagnose_machine(options.settings, context.registries, [&](const Diagnosis& diagnosis) {
    const char* level = diagnosis_levels.at(static_cast<size_t>(diagnosis.level));
    warnings += diagnosis.level == Diagnosis::Level::warning ? 1 : 0;
    problems += diagnosis.level == Diagnosis::Level::problem ? 1 : 0;
    checks.push_back({{"level", level},
                      {"subject", diagnosis.subject},
                      {"finding", diagnosis.finding},
                      {"fix", diagnosis.fix}});
    if (!options.json) print_diagnosis(level, diagnosis);
  });
  if (options.json) {
    fmt::print("{}\n", to_text(checks, 2));
  } else {
    fmt::print("{} warning(s), {} problem(s)\n", warnings, problems);
  }
  return problems > 0 ? 1 : 0;
}

}  // namespace

Action define_doctor(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<DoctorOptions>();
  for (const char* name :
       {"device", "device_id", "perf_metric_strategy", "profiler_level", "no_perf", "sandbox"}) {
    add_setting(app, options->settings, name);
  }
  add_path(app, "--cache-dir", options->settings.cache_dir, "The cache to check for room");
  app.add_flag("--json", options->json, "Print one array, with an object for each check");
  app.footer(doctor_examples);
  return [options, &context] { return run_doctor(*options, context); };
}

}  // namespace kb
