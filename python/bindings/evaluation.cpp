#include "judge/evaluation.hpp"

#include <csignal>

#include "bindings.hpp"
#include "cli/progress.hpp"
#include "judge/journal.hpp"
#include "judge/options.hpp"
#include "judge/warm_workers.hpp"
#include "process/interrupt.hpp"
#include "report/report.hpp"

namespace kb {
namespace {

struct KeptWorkers {
  std::shared_ptr<WarmWorkers> workers;
};

class SilentProgress final : public Progress {
 public:
  void note(std::string_view) override {}
  void planned(size_t) override {}
  void finished(const CaseRecord&) override {}
};

/// Lets Ctrl-C end an evaluation, and leaves SIGTERM to the script.
class KeyboardScope {
 public:
  KeyboardScope() {
    struct sigaction terminate{};
    sigaction(SIGTERM, nullptr, &terminate);
    scope_.emplace();
    sigaction(SIGTERM, &terminate, nullptr);
  }

 private:
  std::optional<InterruptScope> scope_;
};

Settings settings_from(const Json& paths, const Json& options, const Registries& registries) {
  Settings settings;
  for (const auto& [name, path] : {std::pair("source_dir", &settings.source_dir),
                                   std::pair("task_dir", &settings.filter.task_dir),
                                   std::pair("cache_dir", &settings.cache_dir)}) {
    if (paths.contains(name)) *path = paths[name].get<std::string>();
  }
  apply_options(settings, options);
  resolve_bench(settings, registries);
  return settings;
}

Json run_and_report(Settings settings, const Registries& registries, bool verbose) {
  // The command's reports stay hidden, although this run has only a journal, and that elsewhere.
  settings.also_private.push_back(settings.reports_dir);
  const TemporaryDirectory journals;
  settings.reports_dir = journals.path();
  std::unique_ptr<Progress> progress = std::make_unique<SilentProgress>();
  if (verbose) progress = std::make_unique<ConsoleProgress>(false);
  const RunRecord run = evaluate(settings, registries, *progress).run;
  const std::string& scheme = settings.bench.scoring_scheme;
  return make_report(run, run.bench, scheme, *registries.schemes.get(scheme));
}

/// Null if Ctrl-C ended it.
Json evaluate_for_script(const Json& places, const Json& paths, const Json& options,
                         const KeptWorkers* kept, bool verbose, bool hears_keyboard) {
  const Registries registries = registries_with({});
  Settings settings = settings_from(paths, options, registries);
  settings.installation = installation_from(places);
  if (kept != nullptr) settings.warm_workers = kept->workers;

  const nb::gil_scoped_release released;
  std::optional<KeyboardScope> keyboard;
  if (hears_keyboard) keyboard.emplace();
  Json report;
  try {
    report = run_and_report(std::move(settings), registries, verbose);
  } catch (const std::exception&) {
    if (!keyboard || !interrupted()) throw;
  }
  return keyboard && interrupted() ? Json() : report;
}

}  // namespace

void bind_evaluation(nb::module_& module) {
  nb::class_<KeptWorkers>(module, "KeptWorkers")
      .def("__init__",
           [](KeptWorkers* self, const Json& places) {
             new (self) KeptWorkers{make_warm_workers(installation_from(places))};
           })
      .def("close", [](KeptWorkers& self) { self.workers.reset(); });
  module.def("evaluate", evaluate_for_script, nb::arg("places"), nb::arg("paths"),
             nb::arg("options"), nb::arg("workers").none(), nb::arg("verbose"),
             nb::arg("hears_keyboard"));
  module.def("exit_status", exit_status);
  module.def("render_summary",
             [](const Json& report) { return Json(render_summary(report, false)); });
  module.def("write_reports", [](const Json& report, const Json& stem, const Json& places) {
    write_reports(report, stem, default_description(installation_from(places)));
  });
}

}  // namespace kb
