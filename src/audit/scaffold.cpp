#include "audit/scaffold.hpp"

#include <algorithm>
#include <cctype>

#include "audit/cases_sheet.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "suite/discovery.hpp"

namespace kb {
namespace {

constexpr std::string_view proto_template = R"(operator:
  name: "{operator}"
  category: Elementwise
  difficulty: L{level}
  description: Multiplies each element by a sigmoid of itself
  schema: "{function}(Tensor x, float beta=1.0) -> Tensor y"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: beta
      description: Multiplies x inside the sigmoid
      type: float
      default: 1.0
  outputs:
    - name: y
      description: The shape and dtype of x
      dtype: [float16, bfloat16, float32]
)";

constexpr std::string_view golden_template = R"(import torch


def {function}(x: torch.Tensor, beta: float = 1.0) -> torch.Tensor:
    # The truth is this function on float64 inputs, which must stay float64.
    wide = x.to(torch.promote_types(x.dtype, torch.float32))
    return (wide * torch.sigmoid(beta * wide)).to(x.dtype)
)";

constexpr std::string_view cases_template = R"(cases:
  - operator: "{operator}"
    case_id: 1
    input_shape: [[256, 1024]]
    dtype: [float32]
    attrs: {{beta: 1.0}}
    value_range: [[-4, 4]]
    note: Aligned

  - operator: "{operator}"
    case_id: 2
    input_shape: [[127, 1021]]
    dtype: [float16]
    attrs: {{beta: 1.702}}
    value_range: [[-3, 3]]
    note: Prime extents, another beta

  - operator: "{operator}"
    case_id: 3
    input_shape: [[3, 65, 513]]
    dtype: [bfloat16]
    attrs: {{beta: 0.5}}
    value_range: [[-8, 8]]
    note: Rank 3, odd extents

  - operator: "{operator}"
    case_id: 4
    input_shape: [[65537]]
    dtype: [float32]
    attrs: {{beta: 1.0}}
    value_range: [[.nan, .nan]]
    note: NaN
)";

constexpr std::string_view description_template = R"(# {operator}

Multiplies each element by a sigmoid of itself.

## Interface

```
{function}(Tensor x, float beta=1.0) -> Tensor y
```

| Name | Role | Type | Meaning |
|---|---|---|---|
| `x` | input | float16, bfloat16, float32 | Any shape |
| `beta` | attribute | float | Multiplies x inside the sigmoid |
| `y` | output | float16, bfloat16, float32 | The shape and dtype of x |

Arguments are passed by keyword. Inputs are contiguous and must not be modified. Every output is a
new contiguous tensor.

## Definition

```
y = x / (1 + exp(-beta * x))
```

Compute in at least float32 and round once, at the end. NaN stays NaN.

## Cases

Rank 1 to 3, up to 2^18 elements, with aligned, odd and prime extents.

## Accuracy

The reference is computed in float64 and rounded to the output's dtype. An output passes if its mean
relative error is below t and its largest below 10t, where t is 2^-10 for float16, 2^-7 for bfloat16
and 2^-13 for float32.
)";

// Python's keywords, and the names that mean something else in a golden.py.
constexpr std::string_view reserved_names =
    "and as assert async await break class continue def del elif else except finally for from "
    "global if import in is lambda nonlocal not or pass raise return try while with yield "
    "torch get_input get_output validate_outputs";

void check_function_name(const std::string& name) {
  const auto is_plain = [](unsigned char c) {
    return std::islower(c) || std::isdigit(c) || c == '_';
  };
  if (name.empty() || name.front() < 'a' || !std::ranges::all_of(name, is_plain)) {
    throw InputError(
        "the directory names the function, so '{}' must be in snake_case, as in rms_norm", name);
  }
  if (std::ranges::count(split(reserved_names, ' '), name) > 0) {
    throw InputError("a golden's function cannot be named '{}'", name);
  }
}

std::string camel_case(const std::string& function) {
  std::string name;
  for (const std::string_view word : split(function, '_')) {
    if (word.empty()) continue;
    name += static_cast<char>(std::toupper(word.front()));
    name += word.substr(1);
  }
  return name;
}

char level_by_place(const fs::path& directory) {
  const std::string parent = directory.parent_path().filename();
  return parent.size() == 6 && parent >= "level1" && parent <= "level5" ? parent.back() : '1';
}

}  // namespace

void scaffold_task(const fs::path& directory) {
  const fs::path path = plain_path(directory);
  const std::string function = path.filename();
  check_function_name(function);
  std::error_code error;
  const bool is_new = fs::create_directories(path, error);
  const bool is_free = !error && (is_new || fs::is_empty(path, error));
  if (error) throw InputError("cannot create {}: {}", directory.string(), error.message());
  if (!is_free) throw InputError("{} is not empty, and is left as it is", directory.string());

  for (const auto& [file, text] :
       {std::pair("proto.yaml", proto_template), std::pair("golden.py", golden_template),
        std::pair("cases.yaml", cases_template), std::pair("desc.md", description_template)}) {
    write_file(path / file, fmt::format(fmt::runtime(text), fmt::arg("function", function),
                                        fmt::arg("operator", camel_case(function)),
                                        fmt::arg("level", level_by_place(path))));
  }
  write_cases_csv(path);
}

}  // namespace kb
