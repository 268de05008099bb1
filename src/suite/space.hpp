#pragma once

// A task's space.yaml, which declares its valid cases. The format is in docs/hidden-cases.md.

#include <string_view>
#include <vector>

#include "suite/dice.hpp"
#include "suite/expression.hpp"
#include "suite/spec.hpp"

namespace kb {

inline constexpr std::string_view space_file_name = "space.yaml";

/// Both reading and drawing throw InputError, with the file and the line.
class CaseSpace {
 public:
  explicit CaseSpace(const TaskSpec& task);

  size_t family_count() const { return families_.size(); }

  /// A case with no id and no number.
  CaseSpec draw(size_t family, Dice& dice) const;

 private:
  struct Family {
    std::vector<Expression> variables;
    std::vector<Expression> conditions;
    /// Gives an entry as in cases.yaml.
    Expression entry;
  };

  static Family read_family(const Node& node);
  static Node draw_entry(const Family& family, Dice& dice);

  fs::path file_;
  std::vector<std::string> input_names_;
  std::vector<Family> families_;
};

}  // namespace kb
