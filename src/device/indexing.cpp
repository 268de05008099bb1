// Operators whose reads and writes follow indices. Each call draws new ones, so the rules take them
// as uniform over the span that the trace saw.

#include <algorithm>
#include <cmath>

#include "device/effect.hpp"

namespace kb {
namespace {

double expected_distinct(double draws, double span) {
  if (span <= 1) return std::min(draws, 1.0);
  return -span * std::expm1(draws * std::log1p(-1 / span));
}

double span_of(const Operand& index, double extent) {
  return std::min(index.high - index.low + 1, extent);
}

/// The elements of `index`, with those that a broadcast repeats counted once.
double draws_of(const Operand& index) {
  return ratio(index.region().bytes(), static_cast<double>(index.item_bytes));
}

/// The elements of a table that an index names.
struct Selection {
  std::vector<Read> indices;
  /// With and without repeats.
  double named = 0;
  double distinct = 0;
};

/// As gather and scatter do: each index names one element of its own line along `dim`.
Selection select_elements(const TracedCall& call) {
  const Operand& index = call["index"];
  if (index.count() == 0) return {};
  const int64_t dim = call.integer("dim");
  const size_t axis = dim < 0 ? dim + index.shape.size() : dim;
  const double draws = index.shape.empty() || index.strides.at(axis) == 0 ? 1 : index.extent(dim);
  const double per_line = expected_distinct(draws, span_of(index, call["self"].extent(dim)));
  return {{{&index}}, index.count(), per_line * index.count() / index.extent(dim)};
}

/// As index_select does: each index names a whole slice across `dim`.
Selection select_slices(const Operand& table, const Operand& index, int64_t dim) {
  const double slice = ratio(table.count(), table.extent(dim));
  const double slices = expected_distinct(draws_of(index), span_of(index, table.extent(dim)));
  return {{{&index}}, slice * index.count(), slice * slices};
}

Selection select_along_dim(const TracedCall& call) {
  return select_slices(call["self"], call["index"], call.integer("dim"));
}

/// As table[i, :, j] does. A boolean mask is taken to name anything from nothing to everything.
Selection select_advanced(const TracedCall& call) {
  const Operand& table = call["self"];
  Selection selection;
  double slice = table.count(), span = 1, draws = 1;
  // The broadcast shape of the indices, from its last axis.
  std::vector<double> shape;
  int64_t axis = -1;
  for (const Operand& index : call.arguments.at("indices")) {
    ++axis;
    if (!index.present()) continue;
    if (index.item_bytes == 1) return {{{&index}}, table.count(), 0};
    selection.indices.push_back({&index});
    slice = ratio(slice, table.extent(axis));
    span *= span_of(index, table.extent(axis));
    draws *= draws_of(index);
    shape.resize(std::max(shape.size(), index.shape.size()), 1);
    for (int64_t i = 0; i < std::ssize(index.shape); ++i) {
      if (shape[i] == 1) shape[i] = index.extent(-1 - i);
    }
  }
  double lookups = 1;
  for (const double extent : shape) lookups *= extent;
  selection.named = slice * lookups;
  selection.distinct = slice * expected_distinct(std::min(draws, lookups), span);
  return selection;
}

Effect looks_up(const Operand& table, const Selection& selection) {
  Effect effect{.reads = selection.indices};
  effect.reads.push_back({&table, ratio(selection.distinct, table.count())});
  return effect;
}

Effect updates(const TracedCall& call, const char* source, const Selection& selection,
               bool combines) {
  const Operand &self = call["self"], &values = call[source];
  Effect effect{.reads = selection.indices};
  for (Read& read : effect.reads) read.evenly = false;
  // Of the values that overwrite one element, only the last is needed.
  const double used = combines ? selection.named : selection.distinct;
  effect.reads.push_back({&values, ratio(used, std::max(selection.named, values.count())), false});
  const bool keeps_self = combines && call.attributes->value("include_self", true);
  const double replaced = keeps_self ? 0 : std::min(ratio(selection.named, self.count()), 1.0);
  effect.reads.push_back({&self, 1 - replaced, false});
  if (!self.origin.variable) effect.hidden = 1 - ratio(selection.distinct, self.count());
  return effect;
}

Effect scatters(const TracedCall& call) {
  const bool combines = call.name != "scatter" || call.attributes->contains("reduce");
  return updates(call, "src", select_elements(call), combines);
}

Effect updates_slices(const TracedCall& call) {
  return updates(call, "source", select_along_dim(call), call.name != "index_copy");
}

Effect picks_labels(const TracedCall& call) {
  const Operand &self = call["self"], &target = call["target"];
  const double rows = 1 - target.marked;
  // One log-probability takes its whole row of logits.
  const bool whole_rows = self.origin.producer == "_log_softmax";
  return {.reads = {{&target},
                    {&self, whole_rows ? rows : rows * ratio(target.count(), self.count())}}};
}

/// Counts only the nearest voxel of each point, and none if points may lie outside.
Effect samples(const TracedCall& call) {
  const Operand &input = call["input"], &grid = call["grid"];
  if (grid.low < -1 || grid.high > 1) return {.reads = {{&grid}}};
  double span = 1;
  for (int64_t axis = 2; axis < std::ssize(input.shape); ++axis) {
    span *= std::max(input.extent(axis) * (grid.high - grid.low) / 2, 1.0);
  }
  const double points = ratio(grid.count(), grid.extent(0) * grid.extent(-1));
  const double planes = input.extent(0) * input.extent(1);
  return looks_up(input,
                  {.indices = {{&grid}}, .distinct = planes * expected_distinct(points, span)});
}

}  // namespace

Rules indexing_rules() {
  return {
      {"gather",
       [](const TracedCall& call) { return looks_up(call["self"], select_elements(call)); }},
      {"index",
       [](const TracedCall& call) { return looks_up(call["self"], select_advanced(call)); }},
      {"index_select",
       [](const TracedCall& call) { return looks_up(call["self"], select_along_dim(call)); }},
      {"embedding",
       [](const TracedCall& call) {
         return looks_up(call["weight"], select_slices(call["weight"], call["indices"], 0));
       }},
      {"index_put",
       [](const TracedCall& call) {
         return updates(call, "values", select_advanced(call), call.flag("accumulate"));
       }},
      {"scatter", scatters},
      {"scatter_add", scatters},
      {"scatter_reduce", scatters},
      {"index_add", updates_slices},
      {"index_copy", updates_slices},
      {"index_reduce", updates_slices},
      {"nll_loss_forward", picks_labels},
      {"nll_loss2d_forward", picks_labels},
      {"grid_sampler_2d", samples},
      {"grid_sampler_3d", samples},
  };
}

}  // namespace kb
