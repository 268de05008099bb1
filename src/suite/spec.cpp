#include "suite/spec.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace kb {

std::string describe_inputs(const CaseSpec& spec) {
  std::vector<std::string> entries;
  for (const InputSpec& input : spec.inputs) {
    std::vector<std::string> tensors;
    tensors.reserve(input.tensors.size());
    for (const TensorRecipe& recipe : input.tensors) {
      tensors.push_back(fmt::format("{}{}", name_of(recipe.dtype), to_string(recipe.shape)));
    }
    switch (input.form) {
      case InputSpec::Form::none: entries.emplace_back("None"); break;
      case InputSpec::Form::tensor: entries.push_back(join(tensors)); break;
      case InputSpec::Form::list: entries.push_back(fmt::format("({})", join(tensors))); break;
    }
  }
  return join(entries);
}

}  // namespace kb
