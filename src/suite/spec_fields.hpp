#pragma once

// Specs to and from the fields of the dataclasses in kernel_eval.base.

#include "suite/spec.hpp"

namespace kb {

/// Without a `directory`. A field that cannot be used gives a task with an `error`.
TaskSpec task_from_fields(const Json& fields);

/// `input_shapes`, `dtypes` and `value_ranges`, which mean what they do in cases.yaml. Throws
/// InputError with the cause alone.
std::vector<InputSpec> inputs_from_fields(const Json& fields,
                                          const std::vector<std::string>& input_names);

/// Takes `case_id` and `case_num` as they are. A field that cannot be used gives an `error`.
CaseSpec case_from_fields(const TaskSpec& task, const Json& fields);

/// `precision_thresholds`. Throws InputError with the cause alone.
std::map<std::string, double> thresholds_from_fields(const Json& fields);

Json task_fields(const TaskSpec& task);
Json case_fields(const TaskSpec& task, const CaseSpec& spec);

/// `input_shapes`, `dtypes` and `value_ranges`, with one item for each input.
Json input_fields(const CaseSpec& spec);

}  // namespace kb
