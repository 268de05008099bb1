// The extension points that the example leaves out, and every way for a plugin to fail.

#include <cstdio>
#include <cstdlib>

#include "plugin/plugin.hpp"

namespace {

[[maybe_unused]] const int announced = std::fputs("moody has started\n", stderr);

struct Categorised final : kb::TaskLoader {
  std::shared_ptr<const kb::TaskLoader> files;

  std::vector<kb::TaskSpec> list_tasks(const kb::SuitePath& suite) const override {
    std::vector<kb::TaskSpec> tasks = files->list_tasks(suite);
    for (kb::TaskSpec& task : tasks) task.category = kb::read_file(suite.root / "category.txt");
    return tasks;
  }
};

struct Choosy final : kb::CaseLoader {
  std::shared_ptr<const kb::CaseLoader> files;

  std::vector<kb::CaseSpec> list_cases(const kb::TaskSpec& task) const override {
    if (task.name == "unwanted") throw std::logic_error("not this one");
    return files->list_cases(task);
  }
};

struct Truths final : kb::GoldenLoader {
  kb::GoldenSource locate(const kb::TaskSpec& task) const override {
    return {kb::fs::absolute(task.directory) / "golden.py", {"truth"}};
  }
};

struct OneFunction final : kb::Matcher {
  std::optional<kb::Target> match(const kb::TaskSpec& /*task*/,
                                  const kb::Exports& exports) const override {
    return kb::Target{.name = exports.functions.at(0)};
  }
};

/// Acts on the number of elements.
struct Moody final : kb::Checker {
  std::shared_ptr<const kb::Checker> usual;

  std::string description() const override { return "Fails in several ways"; }

  kb::OutputResult check(const kb::Comparison& comparison) const override {
    switch (comparison.actual.count()) {
      case 1: throw std::out_of_range("one is too few");
      case 2: throw 2;
      case 3: kb::convert(kb::DType::complex64, nullptr, kb::DType::float32, nullptr, 1); break;
      case 4: try { comparison.native();
        } catch (const std::exception&) {
          return {.cause = "blamed on the candidate"};
        }
        break;
      default: break;
    }
    return usual->check(comparison);
  }
};

}  // namespace

void kb::register_plugin(Registries& registries) {
  if (const char* name = std::getenv("MOODY_NEEDS")) registries.checkers.get(name);
  const auto tasks = std::make_shared<Categorised>();
  tasks->files = registries.task_loaders.get("cann");
  const auto checker = std::make_shared<Moody>();
  checker->usual = registries.checkers.get("relative_error");
  registries.task_loaders.add("categorised", tasks);
  const auto cases = std::make_shared<Choosy>();
  cases->files = registries.case_loaders.get("cann");
  registries.case_loaders.add("cann", cases);
  registries.golden_loaders.add("truths", std::make_shared<Truths>());
  registries.matchers.add("one_function", std::make_shared<OneFunction>());
  registries.checkers.add("relative_error", checker);
  registries.benches.add(
      "moody",
      {.task_loader = "categorised", .golden_loader = "truths", .matcher = "one_function"});
}
