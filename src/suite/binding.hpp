#pragma once

// Turns a case's inputs and attrs into the keywords of a golden, a hook or a candidate.
//
// Values are in the form that workers read: null, bools, finite numbers, strings and arrays stand
// for themselves, and every object is a tag: {"tensor": position}, {"float": "inf" | "-inf" |
// "nan"}, {"tuple": [...]}, {"dict": {...}} or {"torch": "float16"}.
//
// Arguments that go by position are an array under the keyword "*".

#include <optional>
#include <string>
#include <vector>

#include "suite/spec.hpp"

namespace kb {

inline constexpr const char* positional_keyword = "*";

/// A named parameter of the golden; `*args` and `**kwargs` are not listed. A golden that takes its
/// inputs by position has only one, named "*".
struct Parameter {
  std::string name;
  /// The annotation as Python prints it ("<class 'str'>", "typing.List[torch.Tensor]",
  /// "list[torch.Tensor] | None", or a string annotation's own text); empty if there is none.
  std::string annotation;
  /// In tagged form.
  std::optional<Json> default_value;
};

/// Strings stay strings.
Json tagged_value(const Json& value);

/// The case's attr, else the golden's default, else the proto's.
std::optional<Json> attr_for(const Parameter& parameter, const TaskSpec& task,
                             const CaseSpec& spec);

/// One item per input: null, a tensor or an array of tensors, numbered in the order they are drawn.
Json input_entries(const CaseSpec& spec);

/// The keywords of `get_input`.
Json bind_get_input(const TaskSpec& task, const CaseSpec& spec,
                    const std::vector<Parameter>& golden);

/// The keywords of `get_output`, besides the outputs themselves.
Json bind_get_output(const TaskSpec& task, const CaseSpec& spec,
                     const std::vector<Parameter>& golden);

enum class EntrySource { drawn, get_input };

/// The keywords of the golden and the candidate. `entries` is input_entries() or what `get_input`
/// returned. Throws InputError if the case does not fit the golden.
Json bind_call(const TaskSpec& task, const CaseSpec& spec, const std::vector<Parameter>& golden,
               const Json& entries, EntrySource source);

}  // namespace kb
