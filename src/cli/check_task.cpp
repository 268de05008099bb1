#include <fmt/ranges.h>

#include "audit/audit.hpp"
#include "audit/cases_sheet.hpp"
#include "cli/eval_flags.hpp"
#include "process/interrupt.hpp"
#include "report/escape.hpp"

namespace kb {
namespace {

constexpr const char* check_task_examples = R"(Examples:
  kernel-bench check-task bench_lab/my_suite/soft_shrink --write-csv
  kernel-bench check-task tasks/level1 --json
  kernel-bench check-task tasks --operator Softmax --every-case

Exit status: 0 no problem; 1 a task has a problem; 2 bad usage; 3 interrupted.)";

struct AuditOptions {
  // A public seed makes the audit the same for everybody.
  Settings settings{.timed = false, .seed = 0, .sandboxed = false};
  bool every_case = false;
  bool writes_csv = false;
  bool json = false;
};

std::vector<int64_t> in_order(std::vector<int64_t> numbers) {
  std::ranges::sort(numbers);
  return numbers;
}

Json audit_listing(const SelectedTask& task, const TaskAudit& audit) {
  Json mutants = Json::array();
  for (const MutantRecord& mutant : audit.mutants) {
    mutants.push_back({{"name", mutant.name},
                       {"verdict", name_of(mutant.verdict())},
                       {"passed_cases", in_order(mutant.passed)},
                       {"failed_cases", in_order(mutant.failed)}});
  }
  return {{"rel_path", task.spec.id},     {"operator", task.spec.name}, {"passed", audit.passed()},
          {"problems", audit.problems()}, {"notes", audit.notes},       {"mutants", mutants}};
}

void print_audit(const SelectedTask& task, const TaskAudit& audit, bool every_case) {
  using Verdict = MutantRecord::Verdict;
  std::string text = fmt::format(
      "{}: {}", task.spec.id == "." ? task.spec.directory.filename().string() : task.spec.id,
      audit.passed() ? "passed" : "FAILED");
  if (!audit.mutants.empty()) {
    text += fmt::format("; {} cases catch {} of {} wrong kernels", task.cases.size(),
                        std::ranges::count(audit.mutants, Verdict::caught, &MutantRecord::verdict),
                        audit.mutants.size());
  }
  text += '\n';
  const auto add_line = [&](std::string_view label, std::string_view content) {
    text +=
        fmt::format("  {:<10}  {}\n", label, fmt::join(split(content, '\n'), "\n              "));
  };
  for (const std::string& problem : audit.problems()) add_line("problem", problem);
  for (const std::string& note : audit.notes) add_line("note", note);
  for (const MutantRecord& mutant : audit.mutants) {
    const Verdict verdict = mutant.verdict();
    if (verdict == Verdict::equivalent || verdict == Verdict::admitted) {
      add_line(name_of(verdict), mutant.name);
    } else if (verdict == Verdict::caught && every_case && !mutant.passed.empty()) {
      add_line(name_of(verdict), fmt::format("{}; but it passes case {}", mutant.name,
                                             fmt::join(in_order(mutant.passed), ", ")));
    }
  }
  fmt::print("{}", printable(text));
  std::fflush(stdout);
}

void refresh_csv(const TaskSpec& task) {
  if (!task.error.empty() || !fs::exists(task.directory / "cases.yaml")) return;
  try {
    write_cases_csv(task.directory);
  } catch (const InputError& error) {
    // The audit finds the same fault, and must go on to the other tasks.
    print_problem(fmt::format("cases.csv was not written: {}", error.what()));
  }
}

int run_check_task(AuditOptions& options, const Context& context) {
  Settings& settings = options.settings;
  resolve_settings(settings, context);
  const Selection selection =
      select_tasks(settings.filter, settings.bench, context.registries, context.installation);
  if (settings.installation.torch.empty()) {
    throw InputError("PyTorch is not installed for {}", settings.installation.python.string());
  }

  const InterruptScope interrupts;
  // An audit keeps no results.
  const TemporaryDirectory cache;
  settings.cache_dir = cache.path();
  Auditor auditor(settings, context.registries, selection.root, options.every_case);
  Json listing = Json::array();
  size_t failed = 0;
  for (const SelectedTask& task : selection.tasks) {
    if (options.writes_csv) refresh_csv(task.spec);
    const TaskAudit audit = auditor.audit(task);
    if (interrupted()) {
      print_problem("interrupted");
      return exit_harness_fault;
    }
    failed += audit.passed() ? 0 : 1;
    listing.push_back(audit_listing(task, audit));
    if (!options.json) print_audit(task, audit, options.every_case);
  }
  if (options.json) {
    fmt::print("{}\n", to_text(listing, 2));
  } else if (listing.size() > 1) {
    fmt::print("{} of {} tasks passed\n", listing.size() - failed, listing.size());
  }
  return failed > 0 ? 1 : 0;
}

}  // namespace

Action define_check_task(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<AuditOptions>();
  const auto directory = std::make_shared<fs::path>();
  Settings& settings = options->settings;
  CLI::Option* place = add_path(app, "directory", *directory, "A task, a level or a suite [tasks]");
  add_selection_flags(app, settings);
  place->excludes("--task-dir");
  add_setting(app, settings, "case_id")->group("Selection");
  add_setting(app, settings, "eval_seed")
      ->description("A public seed, or -1 for a fresh secret key [0]");
  app.add_flag("--every-case", options->every_case,
               "Try each wrong kernel on every case, and list the cases that it passes");
  app.add_flag("--write-csv", options->writes_csv, "First write cases.csv from cases.yaml");
  app.add_flag("--json", options->json, "Print JSON");
  app.footer(check_task_examples);
  return [options, directory, &context] {
    // A relative --task-dir may mean a directory of the installation; this one never does.
    if (!directory->empty()) options->settings.filter.task_dir = fs::absolute(*directory);
    return run_check_task(*options, context);
  };
}

}  // namespace kb
