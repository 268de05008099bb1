#include "audit/schema.hpp"

#include "base/text.hpp"
#include "suite/literal.hpp"

namespace kb {
namespace {

/// The first of `mark` that is outside all brackets and quotes, or npos.
size_t find_outer(std::string_view text, char mark) {
  int depth = 0;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (quote != 0) {
      if (letter == quote) quote = 0;
    } else if (letter == mark && depth == 0) {
      return i;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == '(' || letter == '[') {
      ++depth;
    } else if (letter == ')' || letter == ']') {
      --depth;
    }
  }
  return std::string_view::npos;
}

Schema::Item parse_schema_item(std::string_view text) {
  const size_t equals = find_outer(text, '=');
  const std::string_view head = trim(text.substr(0, equals));
  const size_t blank = head.find_last_of(" \t\n");
  Schema::Item item{.is_tensor = head.substr(0, blank).find("Tensor") != std::string_view::npos};
  if (blank != std::string_view::npos) item.name = head.substr(blank + 1);
  if (equals == std::string_view::npos) return item;
  try {
    item.default_value.emplace(to_json(parse_literal(trim(text.substr(equals + 1)))));
  } catch (const Malformed& fault) {
    throw InputError("the default of {}: {}", item.name, fault.what());
  }
  return item;
}

std::vector<Schema::Item> parse_schema_items(std::string_view text) {
  std::vector<Schema::Item> items;
  while (!trim(text).empty()) {
    const std::string_view item = text.substr(0, find_outer(text, ','));
    if (trim(item) != "*") items.push_back(parse_schema_item(item));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
  }
  return items;
}

}  // namespace

Schema parse_schema(std::string_view text) {
  const size_t open = text.find('(');
  const size_t length = open == text.npos ? open : find_outer(text.substr(open + 1), ')');
  if (length == text.npos) throw InputError("the parameters are not in parentheses");
  Schema schema{parse_schema_items(text.substr(open + 1, length))};
  for (const Schema::Item& parameter : schema.parameters) {
    if (parameter.name.empty()) throw InputError("each parameter needs a type and a name");
  }

  std::string_view results = trim(text.substr(open + length + 2));
  if (!results.starts_with("->")) throw InputError("'->' must follow the parameters");
  results = trim(results.substr(2));
  if (results.starts_with('(') && results.ends_with(')')) {
    results = results.substr(1, results.size() - 2);
  }
  schema.results = parse_schema_items(results);
  return schema;
}

}  // namespace kb
