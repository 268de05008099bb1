#pragma once

// What the hooks of a multi-card task are told, and the inputs of a task that makes none itself.

#include "cache/digest.hpp"
#include "suite/spec.hpp"
#include "worker/arguments.hpp"

namespace kb {

/// Whether the attr is true, a number other than zero, or "true" in any case.
bool attr_is_true(const CaseSpec& spec, const std::string& name);

/// Throws the task's CaseError for a size that makes no sense.
size_t world_size_of(const CaseSpec& spec);

/// The plain values of `ctx` and all of `case`, in tagged form.
Json rank_context(const TaskSpec& task, const CaseSpec& spec);
Json rank_case(const TaskSpec& task, const CaseSpec& spec);

enum class RankDraw {
  /// All ranks have the same x1, and the same x2 unless `weight_same`.
  as_given,
  /// Each has its own, or a rank could do without the others'. Constants get the default range.
  unpredictable,
};

/// Under the keyword "inputs": the mapping of x1, x2 and bias. Throws the task's CaseError.
Arguments default_rank_inputs(const CaseSpec& spec, Distribution distribution, const Digest& key,
                              size_t rank, RankDraw draw);

/// Whether RankDraw::unpredictable has to change a range.
bool has_constant_rank_input(const CaseSpec& spec);

}  // namespace kb
