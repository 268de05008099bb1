#include "suite/cases_copy.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "suite/binding.hpp"
#include "suite/cases.hpp"

namespace kb {
namespace {

/// A checkout or a copy writes both files within this time, in any order.
constexpr std::chrono::seconds same_save(2);
constexpr size_t most_cases_named = 10;

bool same_bound(long double a, long double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

bool same_recipe(const TensorRecipe& a, const TensorRecipe& b) {
  if (a.dtype != b.dtype || a.shape != b.shape) return false;
  const auto* first = std::get_if<Interval>(&a.range);
  const auto* second = std::get_if<Interval>(&b.range);
  if (first == nullptr || second == nullptr) return a.range == b.range;
  return same_bound(first->low, second->low) && same_bound(first->high, second->high);
}

bool same_input(const InputSpec& a, const InputSpec& b) {
  return a.form == b.form && std::ranges::equal(a.tensors, b.tensors, same_recipe);
}

/// As a golden gets them, where "1e-6" is a number and order does not matter.
std::map<std::string, std::string> bound_attrs(const CaseSpec& spec) {
  const Json attrs = bind_get_output({}, spec, {});
  std::map<std::string, std::string> sorted;
  for (const auto& [name, value] : attrs.items()) sorted[name] = to_text(value);
  return sorted;
}

bool same_case(const CaseSpec& a, const CaseSpec& b) {
  return a.error.empty() == b.error.empty() && trim(a.note) == trim(b.note) &&
         std::ranges::equal(a.inputs, b.inputs, same_input) &&
         (a.attrs == b.attrs || bound_attrs(a) == bound_attrs(b));
}

}  // namespace

std::vector<int64_t> differing_cases(const std::vector<CaseSpec>& some,
                                     const std::vector<CaseSpec>& others) {
  std::map<int64_t, std::pair<const CaseSpec*, const CaseSpec*>> pairs;
  for (const CaseSpec& spec : some) pairs[spec.number].first = &spec;
  for (const CaseSpec& spec : others) pairs[spec.number].second = &spec;
  std::vector<int64_t> numbers;
  for (const auto& [number, pair] : pairs) {
    if (!pair.first || !pair.second || !same_case(*pair.first, *pair.second)) {
      numbers.push_back(number);
    }
  }
  return numbers;
}

std::optional<std::string> unread_csv_warning(const TaskSpec& task,
                                              const std::vector<CaseSpec>& cases) {
  const fs::path csv = task.directory / "cases.csv";
  std::error_code absent;
  const fs::file_time_type saved = fs::last_write_time(csv, absent);
  // Whoever saved cases.yaml last expects that file to count.
  if (absent || saved + same_save < fs::last_write_time(task.directory / "cases.yaml", absent)) {
    return std::nullopt;
  }
  std::string difference;
  try {
    const std::vector<int64_t> numbers = differing_cases(cases, read_csv_cases(task, csv));
    if (numbers.empty()) return std::nullopt;
    const auto named = std::span(numbers).first(std::min(numbers.size(), most_cases_named));
    difference = fmt::format("{}: differs from cases.yaml in case {}{}", csv.string(),
                             fmt::join(named, ", "), named.size() < numbers.size() ? ", ..." : "");
  } catch (const InputError& error) {
    difference = error.what();
  }
  return difference +
         ". Only cases.yaml is read: remove it to use cases.csv, or renew the copy with "
         "'check-task --write-csv'";
}

}  // namespace kb
