#include "suite/operations.hpp"

#include <algorithm>
#include <cmath>

namespace kb {
namespace {

Node real_number(double value, int line) {
  return {.type = Node::Type::real, .line = line, .text = fmt::to_string(value), .number = value};
}

Node truth_value(bool value, int line) {
  return {.type = Node::Type::boolean,
          .line = line,
          .text = fmt::to_string(value),
          .number = value ? 1.0L : 0.0L};
}

bool is_numeric(const Node& value) {
  return value.type == Node::Type::integer || value.type == Node::Type::real;
}

long double as_numeric(const Node& value) {
  if (is_numeric(value)) return value.number;
  throw Malformed(value.line, "expected a number, not {}", describe(value));
}

bool are_equal(const Node& a, const Node& b) {
  if (is_numeric(a) && is_numeric(b)) return a.number == b.number;
  if (a.type != b.type) return false;
  if (a.type == Node::Type::string) return a.text == b.text;
  return a.number == b.number && std::ranges::equal(a.items(), b.items(), are_equal) &&
         std::ranges::equal(a.items(), b.items(), {}, &Node::key, &Node::key);
}

Node whole_arithmetic(std::string_view symbol, int64_t a, int64_t b, int line) {
  __int128_t result = a;
  if (symbol == "+") result += b;
  if (symbol == "-") result -= b;
  if (symbol == "*") result *= b;
  if (symbol == "//" || symbol == "%") {
    // Rounds down, as Python does, so that `dim % rank` is never negative.
    const __int128_t quotient = result / b - (result % b != 0 && (a < 0) != (b < 0));
    result = symbol == "//" ? quotient : a - quotient * b;
  }
  if (result != static_cast<int64_t>(result)) {
    throw Malformed(line, "{} {} {} does not fit in 64 bits", a, symbol, b);
  }
  return whole_number(static_cast<int64_t>(result), line);
}

Node arithmetic(std::string_view symbol, const Node& a, const Node& b) {
  const auto x = static_cast<double>(as_numeric(a));
  const auto y = static_cast<double>(as_numeric(b));
  const bool needs_whole = symbol == "//" || symbol == "%";
  if ((needs_whole || symbol == "/") && y == 0) throw Malformed(b.line, "division by zero");
  if (symbol == "/") return real_number(x / y, a.line);
  if (needs_whole || (a.type == Node::Type::integer && b.type == Node::Type::integer)) {
    const int64_t first = as_whole_number(a);
    return whole_arithmetic(symbol, first, as_whole_number(b), a.line);
  }
  if (symbol == "*") return real_number(x * y, a.line);
  return real_number(symbol == "+" ? x + y : x - y, a.line);
}

Node item_at(const Node& list, const Node& index) {
  const auto count = std::ssize(list.as_list().items());
  const int64_t position = as_whole_number(index);
  if (position < -count || position >= count) {
    throw Malformed(index.line, "{} has no item {}", describe(list), position);
  }
  return list.items()[static_cast<size_t>((position + count) % count)];
}

Node slice_of(const Node& list, const Node& from, const Node& to) {
  const std::span<const Node> items = list.as_list().items();
  const int64_t count = std::ssize(items);
  const auto position = [&](const Node& bound, int64_t otherwise) {
    const int64_t given = bound.is_null() ? otherwise : as_whole_number(bound);
    return std::clamp<int64_t>(given < 0 ? given + count : given, 0, count);
  };
  const int64_t begin = position(from, 0);
  const int64_t end = std::max(begin, position(to, count));
  return Node::collection(Node::Type::list, {items.begin() + begin, items.begin() + end},
                          list.line);
}

Node joined_lists(const Node& a, const Node& b) {
  std::vector<Node> items(a.items().begin(), a.items().end());
  items.insert(items.end(), b.as_list().items().begin(), b.items().end());
  return Node::collection(Node::Type::list, std::move(items), a.line);
}

}  // namespace

Node whole_number(int64_t value, int line) {
  return {.type = Node::Type::integer,
          .line = line,
          .text = std::to_string(value),
          .number = static_cast<long double>(value)};
}

int64_t as_whole_number(const Node& value) {
  if (value.type != Node::Type::integer || value.number < -0x1p63L || value.number >= 0x1p63L) {
    throw Malformed(value.line, "expected a whole number of 64 bits, not {}", describe(value));
  }
  return static_cast<int64_t>(value.number);
}

Node square_root(const Node& value) {
  const auto number = static_cast<double>(as_numeric(value));
  if (number < 0) throw Malformed(value.line, "{} has no square root", describe(value));
  return real_number(std::sqrt(number), value.line);
}

Node apply_operator(std::string_view symbol, std::span<const Node> operands) {
  const Node& a = operands[0];
  if (symbol == "not") return truth_value(!a.as_bool(), a.line);
  if (operands.size() == 1) return arithmetic(symbol, whole_number(0, a.line), a);
  const Node& b = operands[1];
  if (symbol == "[]") return item_at(a, b);
  if (symbol == "[:]") return slice_of(a, b, operands[2]);
  if (symbol == "+" && a.is_list()) return joined_lists(a, b);
  if (symbol == "==" || symbol == "!=") {
    return truth_value(are_equal(a, b) == (symbol == "=="), a.line);
  }
  if (symbol[0] != '<' && symbol[0] != '>') return arithmetic(symbol, a, b);
  const long double x = as_numeric(a);
  const long double y = as_numeric(b);
  return truth_value((symbol[0] == '<' ? x < y : x > y) || (symbol.ends_with('=') && x == y),
                     a.line);
}

}  // namespace kb
