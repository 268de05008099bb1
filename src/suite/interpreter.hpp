#pragma once

#include <vector>

#include "suite/dice.hpp"
#include "suite/expression.hpp"

namespace kb {

/// The values drawn so far lead to no case, but others may.
class DeadEnd : public Malformed {
 public:
  using Malformed::Malformed;
};

/// Throws Malformed unless there is such a function, with so many arguments.
void check_call(const Expression& call);

/// Evaluates expressions within one budget of steps, which bounds time and memory.
class Interpreter {
 public:
  explicit Interpreter(Dice& dice) : dice_(dice) {}

  /// Throws Malformed, which may be a DeadEnd.
  Node evaluate(const Expression& expression);

  /// By slot.
  std::vector<Node> variables;

 private:
  Node compute(const Expression& expression);
  Node repeat(const Expression& expression);
  Node operate(const Expression& expression);
  std::vector<Node> operands_of(const Expression& expression);
  void charge(const Node& value, size_t depth);

  Dice& dice_;
  size_t steps_ = 0;
};

}  // namespace kb
