#include "suite/interpreter.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "suite/operations.hpp"

namespace kb {
namespace {

// One draw from a typical space takes a few hundred.
constexpr size_t max_interpreter_steps = 1'000'000;
constexpr int64_t max_drawn_items = 4096;
constexpr int64_t max_drawn_rank = 16;

/// A call whose arguments have been evaluated.
struct Invocation {
  const Expression& call;
  std::vector<Node> arguments;
  Dice& dice;

  int64_t whole(size_t position, int64_t least = INT64_MIN, int64_t most = INT64_MAX) const {
    const int64_t value = as_whole_number(arguments[position]);
    if (value >= least && value <= most) return value;
    throw Malformed(call.line, "argument {} of {}() must be from {} to {}, not {}", position + 1,
                    call.name, least, most, value);
  }

  size_t count(size_t position, int64_t least, int64_t most = max_drawn_items) const {
    return static_cast<size_t>(whole(position, least, most));
  }

  /// The last two arguments.
  std::pair<int64_t, int64_t> range(int64_t least, int64_t most) const {
    const int64_t low = whole(arguments.size() - 2, least, most);
    const int64_t high = whole(arguments.size() - 1);
    if (low > high) throw DeadEnd(call.line, "the range {} to {} is empty", low, high);
    return {low, whole(arguments.size() - 1, least, most)};
  }

  Node result(int64_t value) const { return whole_number(value, call.line); }

  Node result(const std::vector<int64_t>& values) const {
    std::vector<Node> items;
    items.reserve(values.size());
    for (const int64_t value : values) items.push_back(result(value));
    return Node::collection(Node::Type::list, std::move(items), call.line);
  }
};

Node call_choice(const Invocation& it) { return it.arguments[it.dice.below(it.arguments.size())]; }

Node call_int(const Invocation& it) {
  const auto [low, high] = it.range(INT64_MIN, INT64_MAX);
  return it.result(it.dice.between(low, high));
}

Node call_size(const Invocation& it) {
  const auto [low, high] = it.range(1, Dice::largest_size);
  return it.result(it.dice.size(low, high));
}

Node call_shape(const Invocation& it) {
  const auto [low, high] = it.range(1, Dice::largest_size);
  const std::optional<Shape> shape = it.dice.shape(it.count(0, 1, max_drawn_rank), low, high);
  if (!shape) throw DeadEnd(it.call.line, "the range {} to {} is too narrow", low, high);
  return it.result(*shape);
}

Node call_permutation(const Invocation& it) {
  return it.result(it.dice.permutation(it.count(0, 0)));
}

Node call_splits(const Invocation& it) {
  const int64_t total = it.whole(0, 0);
  return it.result(it.dice.splits(total, it.count(1, 1)));
}

Node call_range(const Invocation& it) {
  std::vector<int64_t> values(it.count(0, 0));
  std::iota(values.begin(), values.end(), 0);
  return it.result(values);
}

Node call_len(const Invocation& it) {
  return it.result(std::ssize(it.arguments[0].as_list().items()));
}

Node call_prod(const Invocation& it) {
  Node product = it.result(1);
  for (const Node& item : it.arguments[0].as_list().items()) {
    product = apply_operator("*", std::array{product, item});
  }
  return product;
}

Node call_sqrt(const Invocation& it) { return square_root(it.arguments[0]); }

Node call_min(const Invocation& it) {
  return it.arguments[apply_operator(">", it.arguments).as_bool()];
}
Node call_max(const Invocation& it) {
  return it.arguments[apply_operator("<", it.arguments).as_bool()];
}

struct Builtin {
  std::string_view name;
  /// 0 for any number from one up.
  size_t arguments;
  Node (*call)(const Invocation&);
};

constexpr auto builtins = std::to_array<Builtin>({
    {"choice", 0, call_choice},
    {"int", 2, call_int},
    {"size", 2, call_size},
    {"shape", 3, call_shape},
    {"permutation", 1, call_permutation},
    {"splits", 2, call_splits},
    {"range", 1, call_range},
    {"len", 1, call_len},
    {"prod", 1, call_prod},
    {"sqrt", 1, call_sqrt},
    {"min", 2, call_min},
    {"max", 2, call_max},
});

const Builtin& builtin_for(const Expression& call) {
  const auto* found = std::ranges::find(builtins, call.name, &Builtin::name);
  if (found != builtins.end()) return *found;
  std::vector<std::string> names;
  names.reserve(builtins.size());
  for (const Builtin& builtin : builtins) names.emplace_back(builtin.name);
  throw Malformed(call.line, "there is no function {}(), only {}", call.name, join(names));
}

}  // namespace

void check_call(const Expression& call) {
  const size_t wanted = builtin_for(call).arguments;
  const size_t given = call.operands.size();
  if (given == 0) throw Malformed(call.line, "{}() lacks its arguments", call.name);
  if (wanted != 0 && given != wanted) {
    throw Malformed(call.line, "{}() takes {} argument{}, not {}", call.name, wanted,
                    wanted == 1 ? "" : "s", given);
  }
}

Node Interpreter::evaluate(const Expression& expression) {
  Node value = compute(expression);
  value.line = expression.line;
  value.key = expression.key;
  charge(value, 0);
  return value;
}

// Lists share their items, so a value can be far larger than the work of making it.
void Interpreter::charge(const Node& value, size_t depth) {
  steps_ += 1 + (value.text.size() + value.key.size()) / sizeof(Node);
  if (steps_ > max_interpreter_steps) {
    throw Malformed(value.line, "drawing a case takes more than {} steps", max_interpreter_steps);
  }
  if (depth > max_document_depth) {
    throw Malformed(value.line, "nested more than {} levels deep", max_document_depth);
  }
  for (const Node& item : value.items()) charge(item, depth + 1);
}

Node Interpreter::compute(const Expression& expression) {
  switch (expression.form) {
    using enum Expression::Form;
    case constant: break;
    case variable: return variables[expression.slot];
    case list: return Node::collection(Node::Type::list, operands_of(expression), 0);
    case mapping: return Node::collection(Node::Type::mapping, operands_of(expression), 0);
    case comprehension: return repeat(expression);
    case conditional:
      return evaluate(expression.operands[evaluate(expression.operands[1]).as_bool() ? 0 : 2]);
    case operation: return operate(expression);
    case call: return builtin_for(expression).call({expression, operands_of(expression), dice_});
  }
  return expression.constant;
}

Node Interpreter::repeat(const Expression& expression) {
  const Node source = evaluate(expression.operands[1]);
  std::vector<Node> items;
  for (const Node& item : source.as_list().items()) {
    variables.push_back(item);
    items.push_back(evaluate(expression.operands[0]));
    variables.pop_back();
  }
  return Node::collection(Node::Type::list, std::move(items), 0);
}

Node Interpreter::operate(const Expression& expression) {
  if (expression.name != "and" && expression.name != "or") {
    return apply_operator(expression.name, operands_of(expression));
  }
  Node value = evaluate(expression.operands[0]);
  if (value.as_bool() == (expression.name == "or")) return value;
  value = evaluate(expression.operands[1]);
  value.as_bool();
  return value;
}

std::vector<Node> Interpreter::operands_of(const Expression& expression) {
  std::vector<Node> values;
  values.reserve(expression.operands.size());
  for (const Expression& operand : expression.operands) values.push_back(evaluate(operand));
  return values;
}

}  // namespace kb
