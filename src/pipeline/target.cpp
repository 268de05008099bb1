#include "pipeline/target.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace kb {
namespace {

std::string target_letters(std::string_view name) {
  std::string letters = to_lower(name);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  return letters;
}

}  // namespace

const KernelTarget& find_target(std::string_view name) {
  static const std::vector<KernelTarget> targets{{"ascend-c", "Ascend C", "npu", true},
                                                 {"triton-ascend", "Triton-Ascend", "npu", false},
                                                 {"tilelang", "TileLang", "npu", false},
                                                 {"cpu", "CPU C++", "cpu", true}};
  const std::string wanted = target_letters(name);
  std::vector<std::string> names;
  for (const KernelTarget& target : targets) {
    if (wanted == target_letters(target.name) || wanted == target_letters(target.language)) {
      return target;
    }
    names.push_back(target.name);
  }
  throw InputError("unknown target '{:.60}'; known: {}", name, join(names));
}

}  // namespace kb
