#include "audit/audit.hpp"

#include <algorithm>
#include <array>

#include "audit/agreement.hpp"
#include "audit/case_audit.hpp"
#include "judge/footprint.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

size_t input_elements(const CaseSpec& spec) {
  size_t count = 0;
  for (const InputSpec& input : spec.inputs) {
    for (const TensorRecipe& recipe : input.tensors) count += element_count(recipe.shape);
  }
  return count;
}

std::vector<DType> input_dtypes(const CaseSpec& spec) {
  std::vector<DType> dtypes;
  for (const InputSpec& input : spec.inputs) {
    if (!input.tensors.empty()) dtypes.push_back(input.tensors.front().dtype);
  }
  return dtypes;
}

}  // namespace

MutantRecord::Verdict MutantRecord::verdict() const {
  if (!failed.empty()) return Verdict::caught;
  if (is_blatant) return Verdict::uncaught;
  if (!differed) return Verdict::equivalent;
  return fails_default_thresholds ? Verdict::admitted : Verdict::uncaught;
}

std::string_view name_of(MutantRecord::Verdict verdict) {
  constexpr std::array names{"caught", "equivalent", "admitted", "uncaught"};
  return names.at(static_cast<size_t>(verdict));
}

void TaskAudit::add_problem(std::string problem) {
  if (std::ranges::count(problems, problem) == 0) problems.push_back(std::move(problem));
}

Auditor::Auditor(const Settings& settings, const Registries& registries, const fs::path& bench_root,
                 bool every_case)
    : registries_(registries),
      workbench_(settings, bench_root),
      reference_(workbench_),
      every_case_(every_case) {}

TaskAudit Auditor::audit(const SelectedTask& task) {
  TaskAudit audit;
  if (!task.spec.error.empty()) audit.add_problem(task.spec.error);
  check_description(task.spec, audit);
  if (!task.spec.error.empty()) return audit;

  const BenchConfig& bench = workbench_.settings.bench;
  reference_.switch_to(registries_.golden_loaders.get(bench.golden_loader)->locate(task.spec));
  std::optional<Golden> golden;
  try {
    golden = reference_.golden();
  } catch (const CaseError& error) {
    audit.add_problem(error.what());
  }
  check_agreement(task, golden, audit);
  if (golden) run_cases(task, audit);
  for (const MutantRecord& mutant : audit.mutants) {
    if (mutant.verdict() != MutantRecord::Verdict::uncaught) continue;
    audit.add_problem(fmt::format("no case catches the wrong kernel \"{}\"", mutant.name));
  }
  return audit;
}

void Auditor::run_cases(const SelectedTask& task, TaskAudit& audit) {
  std::vector<CaseSpec> cases = task.cases;
  std::erase_if(cases, [](const CaseSpec& spec) { return !spec.error.empty(); });
  std::ranges::stable_sort(cases, {}, input_elements);
  const std::vector<FixedAttr> fixed = attrs_to_fix(task.spec, cases, reference_.golden());
  const Checker& checker = *registries_.checkers.get(workbench_.settings.bench.checker);

  std::set<std::vector<DType>> repeated;
  for (const CaseSpec& spec : cases) {
    if (interrupted()) return;
    try {
      Footprint(spec).require(workbench_.memory_bytes);
      CaseAudit study(workbench_, reference_, checker, task.spec, spec, audit);
      if (repeated.insert(input_dtypes(spec)).second || every_case_) study.check_repeatable();
      if (study.check_golden()) study.try_mutants(fixed, every_case_);
    } catch (const InputError& error) {
      audit.add_problem(error.what());
    } catch (const std::exception& error) {
      audit.add_problem(fmt::format("case {}: {}", spec.number, error.what()));
    }
  }
}

}  // namespace kb
