#include "suite/matcher.hpp"

#include <algorithm>
#include <array>

#include "suite/model_tasks.hpp"

namespace kb {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_numeral(char letter) { return letter >= '0' && letter <= '9'; }

/// Puts `_` before each letter but the first for which `begins_word(previous, letter, next)`.
std::string with_underscores(const std::string& name, bool (*begins_word)(char, char, char)) {
  std::string result;
  for (size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && begins_word(name[i - 1], name[i], name[i + 1])) result += '_';
    result += name[i];
  }
  return result;
}

/// "Conv_2_D" becomes "Conv_2D".
std::string with_digits_joined(const std::string& name) {
  std::string result;
  for (size_t i = 0; i < name.size(); ++i) {
    const bool parts_digit_from_letter = i > 0 && name[i] == '_' && is_numeral(name[i - 1]) &&
                                         (is_capital(name[i + 1]) || is_small(name[i + 1]));
    if (!parts_digit_from_letter) result += name[i];
  }
  return result;
}

/// In order of preference.
std::array<std::string, 8> candidate_names(const TaskSpec& task) {
  const std::string by_capitals =
      with_underscores(task.name, [](char, char letter, char) { return is_capital(letter); });
  const std::string by_words =
      with_underscores(task.name, [](char previous, char letter, char next) {
        return is_capital(letter) && (is_small(previous) || is_numeral(previous) ||
                                      (is_capital(previous) && is_small(next)));
      });
  const std::string by_digits = with_underscores(by_words, [](char previous, char letter, char) {
    return is_small(previous) && is_numeral(letter);
  });
  return {to_lower(by_capitals), to_lower(by_words),
          to_lower(by_digits),   to_lower(with_digits_joined(by_digits)),
          to_lower(task.name),   task.name,
          task.function_name,    task.directory.filename()};
}

class CannMatcher : public Matcher {
 public:
  std::optional<Target> match(const TaskSpec& task, const Exports& exports) const override {
    const std::array places = {std::pair(Target::Place::torch_ops, &exports.operators),
                               std::pair(Target::Place::module, &exports.functions)};
    const std::array<std::string, 8> names = candidate_names(task);
    for (const auto& [place, offered] : places) {
      const auto name = std::ranges::find_first_of(names, *offered);
      if (name != names.end()) return Target{place, *name};
    }
    const std::array in_any_case = {to_lower(task.name), to_lower(task.function_name)};
    for (const auto& [place, offered] : places) {
      const auto name = std::ranges::find_first_of(*offered, in_any_case, {}, to_lower);
      if (name != offered->end()) return Target{place, *name};
    }
    return std::nullopt;
  }
};

}  // namespace

void add_builtin_matchers(MatcherRegistry& registry) {
  registry.add("cann", std::make_shared<CannMatcher>());
  registry.add("stanford", std::make_shared<ModelMatcher>());
}

}  // namespace kb
