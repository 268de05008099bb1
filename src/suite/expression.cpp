#include "suite/expression.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/text.hpp"
#include "suite/interpreter.hpp"
#include "suite/literal.hpp"
#include "suite/scalar.hpp"
#include "tensor/dtype.hpp"

namespace kb {
namespace {

using Form = Expression::Form;

// These bound the recursion of all that walks an expression.
constexpr size_t max_expression_characters = 500;
constexpr size_t max_expression_depth = 32;

struct InfixOperator {
  std::string_view symbol;
  int precedence;
};

constexpr int not_precedence = 3;
constexpr int comparison_precedence = 4;
constexpr int sign_precedence = 7;
// A symbol comes before those that it begins with.
constexpr auto infix_operators = std::to_array<InfixOperator>({{"or", 1},
                                                               {"and", 2},
                                                               {"==", 4},
                                                               {"!=", 4},
                                                               {"<=", 4},
                                                               {">=", 4},
                                                               {"<", 4},
                                                               {">", 4},
                                                               {"+", 5},
                                                               {"-", 5},
                                                               {"*", 6},
                                                               {"//", 6},
                                                               {"/", 6},
                                                               {"%", 6}});

bool is_name_letter(unsigned char letter) {
  return letter == '_' || (letter <= 'z' && std::isalnum(letter));
}

bool is_decimal_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::optional<Node> named_constant(std::string_view word, int line) {
  if (is_spelt_as(word, {"true", "false", "null", "True", "False", "None", "inf", "nan"}))
    return parse_literal(word, line);
  if (word == "nd" || parse_dtype(word)) return Node::string(word, line);
  return std::nullopt;
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, int line) : rest_(text), line_(line) {}

  Expression whole() {
    if (rest_.size() > max_expression_characters) {
      throw Malformed(line_, "an expression is longer than {} characters",
                      max_expression_characters);
    }
    Expression result = conditional();
    if (!trim(rest_).empty()) throw_expected("an operator or the end");
    return result;
  }

 private:
  [[noreturn]] void throw_expected(std::string_view wanted) const {
    if (rest_.empty()) throw Malformed(line_, "expected {}, but the expression ends", wanted);
    throw Malformed(line_, "expected {} at {}", wanted, describe(Node::string(rest_, line_)));
  }

  std::string_view next_word() {
    rest_ = trim(rest_);
    return {rest_.begin(), std::ranges::find_if_not(rest_, is_name_letter)};
  }

  bool is_next(std::string_view token) {
    const std::string_view word = next_word();
    return word.empty() ? rest_.starts_with(token) : word == token;
  }

  bool take(std::string_view token) {
    if (!is_next(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) throw_expected(fmt::format("'{}'", token));
  }

  Expression make(Form form, std::string_view name, std::vector<Expression> operands = {}) const {
    return {form, line_, std::string(name), std::move(operands)};
  }

  Expression constant(Node value) const { return {.line = line_, .constant = std::move(value)}; }

  Expression conditional() {
    Expression value = infix(0);
    if (!take("if")) return value;
    const Expression condition = infix(0);
    expect("else");
    return make(Form::conditional, "", {value, condition, conditional()});
  }

  /// Takes the operators that bind tighter than `floor`.
  Expression infix(int floor) {
    if (++depth_ > max_expression_depth) throw Malformed(line_, "an expression nests too deeply");
    Expression left = prefix();
    for (int last = 0;;) {
      const auto* found = std::ranges::find_if(
          infix_operators, [&](const InfixOperator& known) { return is_next(known.symbol); });
      if (found == infix_operators.end() || found->precedence <= floor) break;
      if (found->precedence == comparison_precedence && last == comparison_precedence) {
        throw Malformed(line_, "comparisons do not chain; join them with 'and'");
      }
      last = found->precedence;
      take(found->symbol);
      left = make(Form::operation, found->symbol, {left, infix(found->precedence)});
    }
    --depth_;
    return left;
  }

  Expression prefix() {
    if (take("not")) return make(Form::operation, "not", {infix(not_precedence)});
    if (take("-")) return make(Form::operation, "-", {infix(sign_precedence)});
    Expression value = primary();
    while (take("[")) value = subscript(value);
    return value;
  }

  Expression subscript(const Expression& list) {
    Expression result =
        make(Form::operation, "[]", {list, is_next(":") ? constant({}) : conditional()});
    if (take(":")) {
      result.name = "[:]";
      result.operands.push_back(is_next("]") ? constant({}) : conditional());
    }
    expect("]");
    return result;
  }

  Expression primary() {
    if (take("(")) {
      Expression inner = conditional();
      expect(")");
      return inner;
    }
    if (take("[")) return sequence(make(Form::list, ""), "]");
    if (take("'")) {
      const std::string_view text = rest_.substr(0, rest_.find('\''));
      rest_.remove_prefix(text.size());
      expect("'");
      return constant(Node::string(text, line_));
    }
    const std::string_view word = next_word();
    if (word.empty()) throw_expected("a value");
    if (is_decimal_digit(word[0])) return number();
    take(word);
    if (take("(")) return sequence(make(Form::call, word), ")");
    const std::optional<Node> value = named_constant(word, line_);
    return value ? constant(*value) : make(Form::variable, word);
  }

  Expression sequence(Expression result, std::string_view closer) {
    while (!take(closer)) {
      result.operands.push_back(conditional());
      if (result.form == Form::list && result.operands.size() == 1 && take("for")) {
        const std::string_view name = next_word();
        rest_.remove_prefix(name.size());
        expect("in");
        result = make(Form::comprehension, name, {result.operands[0], infix(0)});
        expect(closer);
        break;
      }
      if (!is_next(closer) && !take(",")) throw_expected(fmt::format("',' or '{}'", closer));
    }
    return result;
  }

  Expression number() {
    size_t end = 1;
    const auto is_exponent = [&](size_t at) { return rest_[at] == 'e' || rest_[at] == 'E'; };
    while (end < rest_.size() &&
           (is_decimal_digit(rest_[end]) || rest_[end] == '.' || is_exponent(end) ||
            ((rest_[end] == '-' || rest_[end] == '+') && is_exponent(end - 1)))) {
      ++end;
    }
    const std::optional<Node> value = spelled_number(rest_.substr(0, end), line_);
    if (!value) throw_expected("a number");
    rest_.remove_prefix(end);
    if (!rest_.starts_with('K') && !rest_.starts_with('M')) return constant(*value);
    const Node unit = parse_literal(rest_[0] == 'K' ? "1024" : "1048576", line_);
    rest_.remove_prefix(1);
    return make(Form::operation, "*", {constant(*value), constant(unit)});
  }

  std::string_view rest_;
  int line_;
  size_t depth_ = 0;
};

void resolve_names(Expression& expression, std::vector<std::string>& variables) {
  if (expression.form == Form::variable) {
    expression.slot =
        static_cast<size_t>(std::ranges::find(variables, expression.name) - variables.begin());
    if (expression.slot == variables.size()) {
      throw Malformed(expression.line,
                      "{0} is not a variable defined above; for the text, write \"'{0}'\"",
                      expression.name);
    }
  } else if (expression.form == Form::comprehension) {
    check_variable_name(expression.name, variables, expression.line);
    resolve_names(expression.operands[1], variables);
    variables.push_back(expression.name);
    resolve_names(expression.operands[0], variables);
    variables.pop_back();
  } else {
    if (expression.form == Form::call) check_call(expression);
    for (Expression& operand : expression.operands) resolve_names(operand, variables);
  }
}

}  // namespace

Expression read_expression(const Node& node, std::vector<std::string>& variables) {
  Expression result{.line = node.line};
  if (node.type == Node::Type::string) {
    result = ExpressionParser(node.text, node.line).whole();
    resolve_names(result, variables);
  } else if (node.is_scalar()) {
    result.constant = node;
  } else {
    result.form = node.is_list() ? Form::list : Form::mapping;
    for (const Node& item : node.items()) {
      result.operands.push_back(read_expression(item, variables));
    }
  }
  result.key = node.key;
  return result;
}

void check_variable_name(const std::string& name, const std::vector<std::string>& variables,
                         int line) {
  if (name.empty() || is_decimal_digit(name[0]) || !std::ranges::all_of(name, is_name_letter) ||
      named_constant(name, line) ||
      is_spelt_as(name, {"if", "else", "for", "in", "and", "or", "not"})) {
    throw Malformed(line, "{} cannot name a variable", describe(Node::string(name, line)));
  }
  if (std::ranges::count(variables, name) > 0) throw Malformed(line, "{} is already defined", name);
}

}  // namespace kb
