#include "suite/variation.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace kb {
namespace {

// A number up to this is more often an axis, a window or a count of coordinates than a size.
constexpr int64_t largest_structural_extent = 8;
constexpr int64_t kept_alignment = 64;
constexpr double most_growth = 2;

using ExtentChanges = std::map<int64_t, int64_t>;

bool mentions_number(const Json& value, int64_t number) {
  if (!value.is_structured()) return value.is_number_integer() && value == number;
  return std::ranges::any_of(value,
                             [&](const Json& item) { return mentions_number(item, number); });
}

std::set<int64_t> variable_extents(const CaseSpec& model) {
  std::set<int64_t> large;
  std::set<int64_t> small;
  for (const InputSpec& input : model.inputs) {
    for (const TensorRecipe& tensor : input.tensors) {
      for (const int64_t extent : tensor.shape) {
        if (extent > largest_structural_extent) {
          large.insert(extent);
        } else if (extent > 1 && !mentions_number(model.attrs, extent)) {
          small.insert(extent);
        }
      }
    }
  }
  return large.empty() ? small : large;
}

int64_t nearby_extent(int64_t extent, Dice& dice) {
  if (extent <= largest_structural_extent) return dice.between(2, 2 * extent);
  // Alignment is often what makes an extent valid, as where it is halved or split into heads.
  int64_t step = dice.one_in(2) ? std::gcd(extent, kept_alignment) : 1;
  while (step > extent / 4) step /= 2;
  return step * dice.between(extent / step / 2, extent / step * 3 / 2);
}

ExtentChanges choose_changes(const CaseSpec& model, Dice& dice) {
  ExtentChanges changes;
  // Extents such as H and 3H may or may not belong together.
  const bool keep_ratios = dice.one_in(2);
  for (const int64_t extent : variable_extents(model)) {
    const auto divisor = std::ranges::find_if(
        changes, [&](const auto& change) { return extent % change.first == 0; });
    if (keep_ratios && divisor != changes.end()) {
      changes[extent] = extent / divisor->first * divisor->second;
    } else if (!dice.one_in(3)) {
      changes[extent] = nearby_extent(extent, dice);
    }
  }
  return changes;
}

void change_attr(Json& value, const ExtentChanges& changes) {
  if (value.is_structured()) {
    for (Json& item : value) change_attr(item, changes);
  } else if (value.is_number_integer() && changes.contains(value.get<int64_t>())) {
    value = changes.at(value.get<int64_t>());
  }
}

/// Integers from 0 to an extent less one are taken for indices along it.
void change_index_range(TensorRecipe& tensor, const ExtentChanges& changes) {
  auto* range = std::get_if<Interval>(&tensor.range);
  if (!range || range->low != 0 || kind_of(tensor.dtype) != Kind::integer) return;
  for (const auto& [from, to] : changes) {
    if (range->high != static_cast<long double>(from - 1)) continue;
    range->high = static_cast<long double>(to - 1);
    return;
  }
}

}  // namespace

CaseSpec vary_case(const CaseSpec& model, Dice& dice) {
  const ExtentChanges changes = choose_changes(model, dice);
  CaseSpec varied = model;
  change_attr(varied.attrs, changes);
  for (InputSpec& input : varied.inputs) {
    for (TensorRecipe& tensor : input.tensors) {
      const auto before = static_cast<double>(element_count(tensor.shape));
      for (int64_t& extent : tensor.shape) {
        if (changes.contains(extent)) extent = changes.at(extent);
      }
      change_index_range(tensor, changes);
      if (!is_valid(tensor.shape) || problem_with(tensor) ||
          static_cast<double>(element_count(tensor.shape)) > most_growth * before) {
        return model;
      }
    }
  }
  varied.note = fmt::format("Varied from case {}", model.number);
  return varied;
}

}  // namespace kb
