// The bench `strict`: the example tasks with one more case each, a tighter check, and no credit for
// an operator that fails anywhere. docs/cpp-plugins.md says how to build and use it.

#include <algorithm>
#include <cmath>

#include "plugin/plugin.hpp"

namespace {

/// Adds a copy of the first case with one element in each tensor.
class WithOneElement final : public kb::CaseLoader {
 public:
  explicit WithOneElement(std::shared_ptr<const kb::CaseLoader> files) : files_(std::move(files)) {}

  std::vector<kb::CaseSpec> list_cases(const kb::TaskSpec& task) const override {
    std::vector<kb::CaseSpec> cases = files_->list_cases(task);
    if (cases.empty()) return cases;
    kb::CaseSpec extra = cases.front();
    extra.number = std::ranges::max(cases, {}, &kb::CaseSpec::number).number + 1;
    extra.id = fmt::format("{}_{}", task.id, extra.number);
    extra.note = "One element";
    for (kb::InputSpec& input : extra.inputs) {
      for (kb::TensorRecipe& tensor : input.tensors) tensor.shape = {1};
    }
    cases.push_back(std::move(extra));
    return cases;
  }

 private:
  std::shared_ptr<const kb::CaseLoader> files_;
};

std::vector<double> values_of(const kb::TensorView& tensor) {
  std::vector<double> values(tensor.count());
  kb::convert(tensor.dtype, tensor.data, kb::DType::float64,
              reinterpret_cast<std::byte*>(values.data()), values.size());
  return values;
}

class LastPlace final : public kb::Checker {
 public:
  std::string description() const override { return "Every element is right to its last place"; }

  kb::OutputResult check(const kb::Comparison& comparison) const override {
    const std::vector<double> actual = values_of(comparison.actual);
    const std::vector<double> truth = values_of(comparison.truth);
    kb::OutputResult result{.total_count = truth.size(),
                            .threshold = last_place_of(comparison.actual.dtype)};
    for (size_t i = 0; i < truth.size(); ++i) {
      if (actual[i] == truth[i] || (std::isnan(actual[i]) && std::isnan(truth[i]))) continue;
      const bool close = std::abs(actual[i] - truth[i]) <= result.threshold * std::abs(truth[i]);
      if (!close || std::isinf(truth[i])) ++result.mismatch_count;
    }
    result.passed = result.mismatch_count == 0;
    // A cause may be shown to the submission's author, so it must hold no expected value.
    if (!result.passed) result.cause = fmt::format("{} elements are off", result.mismatch_count);
    return result;
  }

 private:
  static double last_place_of(kb::DType dtype) {
    switch (dtype) {
      case kb::DType::bfloat16: return 0x1p-7;
      case kb::DType::float16: return 0x1p-10;
      case kb::DType::float32: return 0x1p-23;
      default: return 0;
    }
  }
};

class AllOrNothing final : public kb::ScoringScheme {
 public:
  std::string description() const override { return "100 if every case passes, else 0"; }

  std::optional<double> score_case(const kb::CaseFacts& facts) const override {
    return kb::hap(facts);
  }

  kb::OperatorScore score_operator(std::span<const kb::CaseFacts> cases,
                                   bool built) const override {
    const auto passed = std::ranges::count(cases, kb::Outcome::passed, &kb::CaseFacts::outcome);
    return {.total = built && passed > 0 && passed == std::ssize(cases) ? 100.0 : 0.0};
  }
};

}  // namespace

void kb::register_plugin(Registries& registries) {
  registries.case_loaders.add(
      "with_one_element", std::make_shared<WithOneElement>(registries.case_loaders.get("cann")));
  registries.checkers.add("last_place", std::make_shared<LastPlace>());
  registries.schemes.add("all_or_nothing", std::make_shared<AllOrNothing>());
  registries.benches.add("strict", {.description = "Add and Sqrt, right to the last place",
                                    .task_dir = "examples/tasks",
                                    .case_loader = "with_one_element",
                                    .checker = "last_place",
                                    .scoring_scheme = "all_or_nothing"});
}
