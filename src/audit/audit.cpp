#include "audit/audit.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "audit/agreement.hpp"
#include "audit/case_audit.hpp"
#include "judge/ranks.hpp"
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

/// What `check` throws becomes a problem of that case.
void for_each_case(const std::vector<CaseSpec>& cases, TaskAudit& audit,
                   const std::function<void(const CaseSpec&)>& check) {
  for (const CaseSpec& spec : cases) {
    if (interrupted()) return;
    try {
      check(spec);
    } catch (const InputError& error) {
      // It names the case.
      audit.add_problem(error.what());
    } catch (const std::exception& error) {
      audit.add_problem(error.what(), spec.number);
    }
  }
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

void TaskAudit::add_problem(const std::string& text, std::optional<int64_t> case_number) {
  auto known = std::ranges::find(problems_, text, &Problem::text);
  if (known == problems_.end()) known = problems_.insert(known, {text});
  if (case_number) known->cases.insert(*case_number);
}

std::vector<std::string> TaskAudit::problems() const {
  std::vector<std::string> texts;
  texts.reserve(problems_.size());
  for (const auto& [text, cases] : problems_) {
    texts.push_back(cases.empty() ? text
                                  : fmt::format("case {}: {}", fmt::join(cases, ", "), text));
  }
  return texts;
}

Auditor::Auditor(const Settings& settings, const Registries& registries, const fs::path& bench_root,
                 bool every_case)
    : goldens_(*registries.golden_loaders.get(settings.bench.golden_loader)),
      checker_(*registries.checkers.get(settings.bench.checker)),
      workbench_(settings, bench_root),
      reference_(workbench_),
      every_case_(every_case) {}

TaskAudit Auditor::audit(const SelectedTask& task) {
  TaskAudit audit;
  // Another loader's tasks have other files.
  const bool has_usual_files = workbench_.settings.bench.task_loader == "cann";
  if (!task.spec.error.empty()) audit.add_problem(task.spec.error);
  if (has_usual_files) check_description(task.spec, audit);
  if (!task.spec.error.empty()) return audit;

  std::vector<CaseSpec> plain;
  std::vector<CaseSpec> on_ranks;
  for (const CaseSpec& spec : task.cases) {
    if (spec.error.empty()) (is_distributed(spec) ? on_ranks : plain).push_back(spec);
    if (!spec.error.empty()) audit.add_problem(spec.error);
  }
  reference_.switch_to(goldens_.locate(task.spec));
  std::optional<Golden> golden;
  try {
    if (!plain.empty() || on_ranks.empty()) golden = reference_.golden();
  } catch (const CaseError& error) {
    audit.add_problem(error.what());
  }
  if (has_usual_files) check_agreement(task, golden, audit);
  if (golden) run_cases(task.spec, std::move(plain), audit);
  if (!on_ranks.empty()) run_on_ranks(task.spec, on_ranks, audit);
  for (const MutantRecord& mutant : audit.mutants) {
    if (mutant.verdict() != MutantRecord::Verdict::uncaught) continue;
    audit.add_problem(fmt::format("no case catches the wrong kernel \"{}\"", mutant.name));
  }
  return audit;
}

void Auditor::run_cases(const TaskSpec& task, std::vector<CaseSpec> cases, TaskAudit& audit) {
  std::ranges::stable_sort(cases, {}, input_elements);
  const std::vector<FixedAttr> fixed = attrs_to_fix(task, cases, reference_.golden());
  std::set<std::vector<DType>> repeated;
  // Which wrong kernels a random golden lets through says nothing about the cases.
  bool is_repeatable = true;
  for_each_case(cases, audit, [&](const CaseSpec& spec) {
    workbench_.admit(Footprint(spec));
    CaseAudit study(workbench_, reference_, checker_, task, spec, audit);
    if (repeated.insert(input_dtypes(spec)).second || every_case_) {
      is_repeatable &= study.check_repeatable();
    }
    if (study.check_golden() && is_repeatable) study.try_mutants(fixed, every_case_);
  });
}

void Auditor::run_on_ranks(const TaskSpec& task, const std::vector<CaseSpec>& cases,
                           TaskAudit& audit) {
  audit.notes.emplace_back(
      "multi-card cases: the golden ran on ranks of the CPU, and no wrong kernel was tried");
  const RankSetup setup{
      .workbench = workbench_, .golden = goldens_.locate(task), .checker = checker_};
  for_each_case(cases, audit, [&](const CaseSpec& spec) {
    CaseRecord unused;
    run_golden_ranks(setup, task, spec, unused);
  });
}

}  // namespace kb
