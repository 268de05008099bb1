#include "suite/literal.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "suite/scalar.hpp"

namespace kb {
namespace {

// ASCII only: a typographic quote or minus must be an error, not a part of a word.
bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_' || letter == '.' || letter == '+' ||
         letter == '-';
}

class LiteralParser {
 public:
  LiteralParser(std::string_view text, int line) : rest_(text), line_(line) {}

  Node whole() {
    Node node = value(0);
    skip_blanks();
    if (!rest_.empty()) throw_expected("the end");
    return node;
  }

 private:
  [[noreturn]] void throw_expected(std::string_view wanted) const {
    if (rest_.empty()) throw Malformed(line_, "expected {}, but the text ends", wanted);
    const Node found = Node::string(rest_.substr(0, rest_.find_first_of("\r\n")), line_);
    throw Malformed(line_, "expected {} at {}", wanted, describe(found));
  }

  void skip_blanks() {
    while (!rest_.empty() && trim(rest_.substr(0, 1)).empty()) {
      line_ += rest_[0] == '\n';
      rest_.remove_prefix(1);
    }
  }

  bool take(char mark) {
    skip_blanks();
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  Node value(size_t depth) {
    if (++values_ > max_document_values) {
      throw Malformed(line_, "holds more than {} values", max_document_values);
    }
    if (take('[')) return collection(Node::Type::list, ']', depth + 1);
    if (take('(')) return collection(Node::Type::list, ')', depth + 1);
    if (take('{')) return collection(Node::Type::mapping, '}', depth + 1);
    Node node = scalar();
    if (node.text != "float" || !take('(')) return node;
    const std::optional<Node> number = spelled_number(scalar().text, line_);
    if (!number || !take(')')) throw_expected("a number in float()");
    return *number;
  }

  Node collection(Node::Type type, char closer, size_t depth) {
    const int line = line_;
    if (depth > max_document_depth) {
      throw Malformed(line, "nested more than {} levels deep", max_document_depth);
    }
    std::vector<Node> items;
    while (!take(closer)) {
      items.push_back(type == Node::Type::list ? value(depth) : entry(depth));
      if (take(closer)) break;
      if (!take(',')) throw_expected(fmt::format("',' or '{}'", closer));
    }
    return Node::collection(type, std::move(items), line);
  }

  Node entry(size_t depth) {
    Node key = scalar();
    if (!take(':')) {
      if (key.type != Node::Type::integer) throw_expected("':'");
      throw Malformed(line_, "{} has no key; write decimals with a point, not a comma", key.text);
    }
    Node node = value(depth);
    node.key = std::move(key.text);
    return node;
  }

  Node scalar() {
    if (take('"')) return quoted('"');
    if (take('\'')) return quoted('\'');
    const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, is_word_letter));
    if (word.empty()) throw_expected("a value");
    rest_.remove_prefix(word.size());
    if (std::optional<Node> number = spelled_number(word, line_)) return std::move(*number);
    Node node = Node::string(word, line_);
    const std::string lower = to_lower(word);
    // A lower-case "none" is a common mode name.
    if (lower == "null" || word == "None") node.type = Node::Type::null;
    if (lower == "true" || lower == "false") node.type = Node::Type::boolean;
    node.number = lower == "true";
    return node;
  }

  Node quoted(char quote) {
    std::string json;
    size_t end = 0;
    for (; end < rest_.size() && rest_[end] != quote && rest_[end] != '\n'; ++end) {
      const bool is_escape = rest_[end] == '\\' && end + 1 < rest_.size();
      end += is_escape;
      if (rest_[end] == '"' || (is_escape && rest_[end] != '\'')) json += '\\';
      json += rest_[end];
    }
    if (end == rest_.size() || rest_[end] != quote) throw_expected("a closing quote");
    if (json.find('\\') != std::string::npos) {
      const Json unescaped = Json::parse('"' + json + '"', nullptr, false);
      if (!unescaped.is_string()) throw_expected("a string with valid escapes");
      json = unescaped.get<std::string>();
    }
    rest_.remove_prefix(end + 1);
    return Node::string(json, line_);
  }

  std::string_view rest_;
  int line_;
  size_t values_ = 0;
};

}  // namespace

Node parse_literal(std::string_view text, int line) { return LiteralParser(text, line).whole(); }

}  // namespace kb
