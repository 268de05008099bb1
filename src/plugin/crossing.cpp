#include "plugin/crossing.hpp"

#include <algorithm>

namespace kb {
namespace {

template <typename Interface>
class CrossingPart : public Interface {
 public:
  CrossingPart(std::shared_ptr<const Interface> part, Crossing crossing)
      : part(std::move(part)), cross(std::move(crossing)) {}

 protected:
  std::shared_ptr<const Interface> part;
  Crossing cross;
};

struct CrossingTaskLoader final : CrossingPart<TaskLoader> {
  using CrossingPart::CrossingPart;

  std::vector<TaskSpec> list_tasks(const SuitePath& suite) const override {
    return cross([&] { return part->list_tasks(suite); });
  }
  std::optional<SuitePath> locate(const fs::path& path, const fs::path& usual) const override {
    return cross([&] { return part->locate(path, usual); });
  }
};

/// list_all_cases() stays on this side, so that a failure names the plugin and costs one task.
struct CrossingCaseLoader final : CrossingPart<CaseLoader> {
  using CrossingPart::CrossingPart;

  std::vector<CaseSpec> list_cases(const TaskSpec& task) const override {
    return cross([&] { return part->list_cases(task); });
  }
};

struct CrossingGoldenLoader final : CrossingPart<GoldenLoader> {
  using CrossingPart::CrossingPart;

  GoldenSource locate(const TaskSpec& task) const override {
    return cross([&] { return part->locate(task); });
  }
};

struct CrossingMatcher final : CrossingPart<Matcher> {
  using CrossingPart::CrossingPart;

  std::optional<Target> match(const TaskSpec& task, const Exports& exports) const override {
    return cross([&] { return part->match(task, exports); });
  }
  std::optional<Staging> stage(const StagingRequest& request) const override {
    return cross([&] { return part->stage(request); });
  }
};

struct CrossingChecker final : CrossingPart<Checker> {
  using CrossingPart::CrossingPart;

  std::string description() const override {
    return cross([&] { return part->description(); });
  }
  Json script() const override {
    return cross([&] { return part->script(); });
  }

  /// `native` is a call in the other direction.
  OutputResult check(const Comparison& comparison) const override {
    if (!comparison.native) return cross([&] { return part->check(comparison); });
    if (cross.is_caller()) return check_beyond(comparison);
    return cross([&] {
      Comparison own = comparison;
      own.native = [&] { return Crossing::caller()(comparison.native); };
      return part->check(own);
    });
  }

 private:
  /// A failure of the golden stays what it was, whatever the checker makes of it.
  OutputResult check_beyond(const Comparison& comparison) const {
    std::exception_ptr native_failure;
    Comparison lent = comparison;
    lent.native = [&] {
      return Crossing::callee()([&] {
        try {
          return comparison.native();
        } catch (...) {
          native_failure = std::current_exception();
          throw;
        }
      });
    };
    return cross([&] {
      OutputResult result = part->check(lent);
      if (!native_failure) return result;
      crossing_exception().reset();
      std::rethrow_exception(native_failure);
    });
  }
};

struct CrossingScheme final : CrossingPart<ScoringScheme> {
  using CrossingPart::CrossingPart;

  std::string description() const override {
    return cross([&] { return part->description(); });
  }
  std::optional<double> score_case(const CaseFacts& facts) const override {
    return cross([&] { return part->score_case(facts); });
  }
  OperatorScore score_operator(std::span<const CaseFacts> cases, bool built) const override {
    return cross([&] { return part->score_operator(cases, built); });
  }
  OperatorScore full_marks() const override {
    return cross([&] { return part->full_marks(); });
  }
  std::optional<double> choose_baseline(const Json& fields, const CaseFacts& known) const override {
    return cross([&] { return part->choose_baseline(fields, known); });
  }
};

}  // namespace

void add_crossing_parts(const Registries& from, const Registries& known, const Crossing& crossing,
                        Registries& to) {
  const auto add = [&]<typename Wrapper>(auto registry, std::type_identity<Wrapper>,
                                         std::string_view kind) {
    const std::vector<std::string> old_names = (known.*registry).names();
    for (const std::string& name : (from.*registry).names()) {
      const auto& part = (from.*registry).get(name);
      if (!part) throw InputError("the {} '{}' is null", kind, name);
      if (std::ranges::count(old_names, name) > 0 && (known.*registry).get(name) == part) continue;
      (to.*registry).add(name, std::make_shared<Wrapper>(part, crossing.of(kind, name)));
    }
  };
  add(&Registries::task_loaders, std::type_identity<CrossingTaskLoader>(), "task loader");
  add(&Registries::case_loaders, std::type_identity<CrossingCaseLoader>(), "case loader");
  add(&Registries::golden_loaders, std::type_identity<CrossingGoldenLoader>(), "golden loader");
  add(&Registries::matchers, std::type_identity<CrossingMatcher>(), "matcher");
  add(&Registries::checkers, std::type_identity<CrossingChecker>(), "checker");
  add(&Registries::schemes, std::type_identity<CrossingScheme>(), "scoring scheme");
  to.benches = from.benches;
}

}  // namespace kb
