#include "accuracy/indices.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "accuracy/elements.hpp"
#include "accuracy/index_rules.hpp"
#include "tensor/limits.hpp"

namespace kb {
namespace {

Shape at_least_rank_one(const Shape& shape) { return shape.empty() ? Shape{1} : shape; }

IndexLayout layout_of(const IndexComparison& comparison) {
  IndexLayout layout{comparison, at_least_rank_one(comparison.source.shape)};
  const auto rank = static_cast<int64_t>(layout.source_shape.size());
  if (comparison.dim < -rank || comparison.dim >= rank) {
    throw std::invalid_argument(fmt::format("an input of shape {} has no dimension {}",
                                            to_string(comparison.source.shape), comparison.dim));
  }
  layout.dim = static_cast<size_t>((comparison.dim + rank) % rank);
  if (comparison.values) {
    layout.index_shape = at_least_rank_one(comparison.indices.shape);
    return layout;
  }
  if (kind_of(comparison.source.dtype) == Kind::complex) {
    throw std::invalid_argument("complex values have no largest or smallest");
  }
  layout.index_shape = layout.source_shape;
  layout.index_shape[layout.dim] = 1;
  return layout;
}

std::optional<std::string> problem_with_reduction(const IndexLayout& layout) {
  const IndexComparison& comparison = layout.comparison;
  Shape reduced = layout.index_shape;
  if (!comparison.keepdim || comparison.source.shape.empty()) {
    reduced.erase(reduced.begin() + static_cast<ptrdiff_t>(layout.dim));
  }
  if (comparison.indices.shape == reduced) return std::nullopt;
  return fmt::format("the indices have the shape {}, not {}", to_string(comparison.indices.shape),
                     to_string(reduced));
}

std::optional<std::string> problem_with_gathering(const IndexLayout& layout) {
  const TensorView& source = layout.comparison.source;
  const TensorView& values = *layout.comparison.values;
  const Shape& shape = layout.comparison.indices.shape;
  if (shape != values.shape) {
    return fmt::format("the indices have the shape {}, but their values have {}", to_string(shape),
                       to_string(values.shape));
  }
  bool fits = shape.size() == source.shape.size();
  for (size_t axis = 0; fits && axis < shape.size(); ++axis) {
    fits = axis == layout.dim || shape[axis] <= source.shape[axis];
  }
  if (!fits) {
    return fmt::format("indices of shape {} do not fit dimension {} of an input of shape {}",
                       to_string(shape), layout.dim, to_string(source.shape));
  }
  if (component_count(values.dtype) != component_count(source.dtype)) {
    return fmt::format("{} values cannot come from a {} input", name_of(values.dtype),
                       name_of(source.dtype));
  }
  return std::nullopt;
}

std::optional<std::string> problem_with_form(const IndexLayout& layout) {
  const IndexComparison& comparison = layout.comparison;
  if (kind_of(comparison.indices.dtype) != Kind::integer) {
    return fmt::format("the indices are {}, not integers", name_of(comparison.indices.dtype));
  }
  return comparison.values ? problem_with_gathering(layout) : problem_with_reduction(layout);
}

OutputResult index_failure(const IndexLayout& layout, const Offences& offences,
                           std::string_view offence, std::string expected) {
  const TensorView& indices = layout.comparison.indices;
  return {.cause = fmt::format("{} of {} indices {}", offences.count, indices.count(), offence),
          .worst = WorstElement{index_of(offences.first, indices.shape),
                                element_text(indices, offences.first), std::move(expected)},
          .total_count = indices.count(),
          .mismatch_count = offences.count};
}

std::optional<OutputResult> pointer_failure(const IndexLayout& layout) {
  const IndexComparison& comparison = layout.comparison;
  const PointerOffences found = find_bad_pointers(layout);
  if (found.out_of_range.count > 0) {
    const std::string range = fmt::format("[0, {})", layout.source_extent());
    return index_failure(layout, found.out_of_range, "lie outside " + range,
                         "an index in " + range);
  }
  if (const Offences& late = found.past_own_position; late.count > 0) {
    return index_failure(
        layout, late, "point past their own position",
        fmt::format("at most {}", index_of(late.first, layout.index_shape)[layout.dim]));
  }
  if (const Offences& other = found.other_value; other.count > 0) {
    return index_failure(
        layout, other, "point to another value than the one returned with them",
        fmt::format("an index of {}, not of {}", element_text(*comparison.values, other.first),
                    element_text(comparison.source, pointed_element(layout, other.first))));
  }
  return std::nullopt;
}

std::optional<OutputResult> slice_failure(const IndexLayout& layout) {
  const IndexComparison& comparison = layout.comparison;
  if (!comparison.values) {
    const Offences beaten = find_non_extremes(layout);
    if (beaten.count == 0) return std::nullopt;
    const std::string_view extreme =
        comparison.extreme == Extreme::largest ? "largest" : "smallest";
    return index_failure(layout, beaten,
                         fmt::format("do not point to the {} value of their slice", extreme),
                         fmt::format("an index of the {} value", extreme));
  }
  const bool distinct = comparison.distinct || layout.index_extent() < layout.source_extent();
  if (!distinct || layout.index_extent() == 1) return std::nullopt;
  const Offences repeats = find_repeats(layout);
  if (repeats.count == 0) return std::nullopt;
  return index_failure(layout, repeats, "repeat an earlier one of their slice",
                       "an index not used before");
}

}  // namespace

OutputResult check_indices(const IndexComparison& comparison) {
  const IndexLayout layout = layout_of(comparison);
  if (auto problem = problem_with_form(layout)) return {.cause = std::move(*problem)};
  const size_t count = comparison.indices.count();
  if (count > 0) {
    if (auto failure = pointer_failure(layout)) return *failure;
    if (auto failure = slice_failure(layout)) return *failure;
  }
  return {.passed = true, .total_count = count};
}

}  // namespace kb
