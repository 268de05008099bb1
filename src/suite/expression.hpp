#pragma once

// The expressions of space.yaml: a small part of Python's, described in docs/hidden-cases.md.

#include <string>
#include <vector>

#include "suite/document.hpp"

namespace kb {

struct Expression {
  enum class Form {
    constant,
    variable,
    list,
    mapping,
    /// `[operands[0] for name in operands[1]]`
    comprehension,
    /// `operands[0] if operands[1] else operands[2]`
    conditional,
    /// Such as "+", "not", "[]" for an index and "[:]" for a slice.
    operation,
    call,
  };

  Form form = Form::constant;
  int line = 1;
  /// Of the variable, the operator or the function.
  std::string name;
  std::vector<Expression> operands;
  Node constant;
  /// A variable's position among those in scope.
  size_t slot = 0;
  /// Set in the entries of a mapping.
  std::string key;
};

/// Every string in `node` is an expression over `variables`. Throws Malformed.
Expression read_expression(const Node& node, std::vector<std::string>& variables);

/// Throws Malformed unless `name` can be given to a new variable.
void check_variable_name(const std::string& name, const std::vector<std::string>& variables,
                         int line);

}  // namespace kb
