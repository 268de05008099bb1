#include "tools/submission_check.hpp"

#include "accelerator/ascend_host.hpp"
#include "judge/candidate.hpp"
#include "judge/preparation.hpp"
#include "process/interrupt.hpp"
#include "tools/name_check.hpp"
#include "tools/signature_check.hpp"

namespace kb {
namespace {

constexpr double source_reading_seconds = 120;

class SubmissionCheck {
  using enum Finding::Kind;

 public:
  SubmissionCheck(const Settings& settings, const Registries& registries, Progress& progress)
      : settings_(settings),
        registries_(registries),
        progress_(progress),
        selection_(select_runnable(settings, registries)),
        workbench_(settings, selection_.root),
        reference_(workbench_) {}

  Findings run(bool builds) {
    // No card is used, but a build for one needs its toolkit.
    std::ranges::move(ascend_toolkit_paths(), std::back_inserter(workbench_.confinement.readable));
    check_layout(builds);
    const auto has = [&](const char* part) { return fs::exists(settings_.source_dir / part); };
    if (!source_ && !has("cann_bench") && !has("csrc")) return std::move(findings_);
    const bool installed = source_ && (builds || !source_->has_build_script()) && install();
    std::optional<Exports> exports;
    if (installed && builds) exports = import_exports();
    is_imported_ = exports.has_value();
    if (!exports && is_package()) {
      if (builds) findings_.add(warning, "names and signatures are read from the sources instead");
      exports = read_exports(installed ? site_.path() : fs::canonical(settings_.source_dir));
    }
    if (exports) check_exports(*exports);
    return std::move(findings_);
  }

 private:
  /// Whether operators are found in `cann_bench` by their names, and not by a script.
  bool is_package() const { return !source_ || source_->script.is_null(); }

  void check_layout(bool builds) {
    try {
      source_ = open_source(settings_, selection_);
    } catch (const InputError& error) {
      if (settings_.bench.matcher != "cann" || !fs::is_directory(settings_.source_dir)) throw;
      return findings_.add(problem, "{}", error.what());
    }
    if (!is_package() && !builds) {
      throw InputError(
          "--no-build reads only a cann_bench package; the operators of the bench '{}' are found "
          "by running the submission",
          settings_.bench_name);
    }
    if (!source_->is_loose() && !source_->has_build_script() &&
        fs::exists(settings_.source_dir / "cann_bench")) {
      findings_.add(warning,
                    "without a build.sh, the wheel in dist/ counts and cann_bench/ does not");
    }
    if (!source_->is_self_contained()) {
      findings_.add(warning, "a link leads out of the submission, where the build may not read");
    }
  }

  bool install() {
    const BuildResult build = build_source(workbench_, *source_, site_.path(), progress_);
    workbench_.submission_environment = build.environment;
    for (const std::string& text : build.warnings) findings_.add(warning, "{}", text);
    if (build.failure.empty()) return true;
    for (const OperatorRecord& blamed : blame_build(selection_, {}, directories(), build)) {
      findings_.add(problem, "{}", blamed.compilation_error);
    }
    return false;
  }

  std::optional<Exports> import_exports() {
    try {
      return candidate_.emplace(workbench_, site_.path()).exports();
    } catch (const CaseError& error) {
      if (error.failure().fault != Fault::candidate || interrupted()) throw;
      findings_.add(problem, "{}", error.what());
      return std::nullopt;
    }
  }

  /// In a confined worker too, although none of the submission's code runs there.
  Exports read_exports(const fs::path& directory) {
    const Json reply = candidate_.emplace(workbench_, directory)
                           .worker()
                           .ask({{"do", "read"}, {"directory", path_bytes(directory)}},
                                "reading the sources", source_reading_seconds);
    if (const auto error = error_in(reply)) {
      findings_.add(problem, "the sources cannot be read: {}", *error);
    }
    for (const std::string& text : strings_in(reply, "problems"))
      findings_.add(problem, "{}", text);
    return {strings_in(reply, "operators"), strings_in(reply, "functions")};
  }

  void check_exports(const Exports& exports) {
    const Matcher& matcher = *selection_.matcher;
    if (is_package()) check_names(selection_.suite, matcher, exports, directories(), findings_);
    bool matches_any = false;
    for (const SelectedTask& task : selection_.tasks) {
      if (const auto target = matcher.match(task.spec, exports)) {
        matches_any = true;
        check_operator({&task, *target});
      } else if (!settings_.filter.operators.empty()) {
        report_absence(task.spec, exports);
      }
    }
    if (matches_any) return;
    findings_.add(problem, "the submission exports no selected operator");
    if (!is_package()) report_absence(selection_.tasks.front().spec, exports);
  }

  void report_absence(const TaskSpec& task, const Exports& exports) {
    const auto cause = exports.absences.find(task.id);
    findings_.add(problem, "{}: '{}' is not exported{}", task.name, task.function_name,
                  cause != exports.absences.end() ? ": " + cause->second : "");
  }

  void check_operator(const PlannedTask& planned) {
    const TaskSpec& task = planned.task->spec;
    reference_.switch_to(
        registries_.golden_loaders.get(settings_.bench.golden_loader)->locate(task));
    const auto load = [&](const Json& keywords) -> Worker& {
      if (is_imported_) candidate_->load(planned.target, keywords);
      return candidate_->worker();
    };
    try {
      if (is_imported_) candidate_->begin_case();
      check_signature({planned, settings_.bench, reference_, load}, findings_);
    } catch (const CaseError& error) {
      if (interrupted()) throw;
      findings_.add(error.failure().fault == Fault::candidate ? problem : unchecked, "{}: {}",
                    task.name, error.what());
    }
  }

  std::vector<std::string> directories() const {
    return source_ ? source_->operator_directories() : std::vector<std::string>();
  }

  const Settings& settings_;
  const Registries& registries_;
  Progress& progress_;
  Selection selection_;
  Workbench workbench_;
  Reference reference_;
  TemporaryDirectory site_;
  std::optional<Source> source_;
  std::optional<Candidate> candidate_;
  /// If not, the candidate's worker has only read the sources.
  bool is_imported_ = false;
  Findings findings_;
};

}  // namespace

Findings check_submission(const Settings& settings, const Registries& registries, bool builds,
                          Progress& progress) {
  return SubmissionCheck(settings, registries, progress).run(builds);
}

}  // namespace kb
