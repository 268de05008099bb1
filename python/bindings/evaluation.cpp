#include "judge/evaluation.hpp"

#include <csignal>

#include "bindings.hpp"
#include "cli/progress.hpp"
#include "judge/journal.hpp"
#include "judge/options.hpp"
#include "judge/warm_workers.hpp"
#include "process/interrupt.hpp"
#include "report/public_view.hpp"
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

/// Lets Ctrl-C end an evaluation on any thread, and still reach the script. SIGTERM is left to the
/// script, as is a handler that it sets meanwhile. The GIL keeps these from meeting each other.
class KeyboardScope {
 public:
  KeyboardScope() {
    const struct sigaction terminate = action_for(SIGTERM);
    scope_.emplace();
    sigaction(SIGTERM, &terminate, nullptr);
    // Without SA_RESTART, since the main thread may be waiting for this one.
    struct sigaction heard{};
    heard.sa_handler = hear;
    sigaction(SIGINT, &heard, nullptr);
  }
  KeyboardScope(const KeyboardScope&) = delete;
  KeyboardScope& operator=(const KeyboardScope&) = delete;

  ~KeyboardScope() {
    const struct sigaction terminate = action_for(SIGTERM);
    const struct sigaction current = action_for(SIGINT);
    scope_.reset();
    sigaction(SIGTERM, &terminate, nullptr);
    if (current.sa_handler != hear) sigaction(SIGINT, &current, nullptr);
  }

 private:
  static void hear(int /*signal*/) {
    interrupt();
    PyErr_SetInterrupt();
  }

  static struct sigaction action_for(int signal) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    return action;
  }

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

/// The report and the exit status.
Json run_and_report(Settings settings, const Registries& registries, bool verbose) {
  const nb::gil_scoped_release released;
  // The command's reports stay hidden, although this run has only a journal, and that elsewhere.
  settings.also_private.push_back(settings.reports_dir);
  const TemporaryDirectory journals;
  settings.reports_dir = journals.path();
  std::unique_ptr<Progress> progress = std::make_unique<SilentProgress>();
  if (verbose) progress = std::make_unique<ConsoleProgress>(false);
  const RunRecord run = evaluate(settings, registries, *progress).run;
  const std::string& scheme = settings.bench.scoring_scheme;
  Json report = make_report(run, run.bench, scheme, *registries.schemes.get(scheme));
  const int status = exit_status(report);
  return Json::array({std::move(report), status});
}

Json evaluate_for_script(const Json& places, const Json& paths, const Json& options,
                         const KeptWorkers* kept, bool verbose, bool hears_keyboard) {
  const Registries registries = registries_with({});
  Settings settings = settings_from(paths, options, registries);
  settings.installation = installation_from(places);
  if (kept != nullptr) settings.warm_workers = kept->workers;

  std::optional<KeyboardScope> keyboard;
  if (hears_keyboard) keyboard.emplace();
  try {
    return run_and_report(std::move(settings), registries, verbose);
  } catch (const std::exception&) {
    // What fails because of Ctrl-C is of no interest.
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    throw;
  }
}

void save_reports(const Json& report, const Json& stem, const Json& places) {
  try {
    const nb::gil_scoped_release released;
    write_reports(report, stem, default_description(installation_from(places)));
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), Json(error.what())).ptr());
    throw nb::python_error();
  }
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
  module.def("public_view", public_view);
  module.def("render_summary",
             [](const Json& report) { return Json(render_summary(report, false)); });
  module.def("render_junit", [](Json report) { return Json(render_junit(std::move(report))); });
  module.def("write_reports", save_reports);
}

}  // namespace kb
