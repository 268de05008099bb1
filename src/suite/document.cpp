#include "suite/document.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <system_error>

#include "base/text.hpp"
#include "suite/look_alikes.hpp"
#include "suite/scalar.hpp"

namespace kb {
namespace {

[[noreturn]] void throw_wrong_type(const Node& node, std::string_view wanted) {
  if (node.key.empty()) throw Malformed(node.line, "expected {}, not {}", wanted, describe(node));
  throw Malformed(node.line, "{} must be {}, not {}", node.key, wanted, describe(node));
}

void append_description(const Node& node, size_t limit, std::string& text) {
  if (node.is_scalar()) {
    const std::string_view quote = node.type == Node::Type::string ? "'" : "";
    text += fmt::format("{0}{1}{0}", quote, node.is_null() ? "null" : node.text);
    return;
  }
  text += node.is_list() ? '[' : '{';
  for (const Node& item : node.items()) {
    if (text.size() > limit) return;
    if (&item != node.items().data()) text += ", ";
    if (node.is_mapping()) text += item.key + ": ";
    append_description(item, limit, text);
  }
  text += node.is_list() ? ']' : '}';
}

std::string without_case_and_gaps(std::string_view key) {
  std::string letters = to_lower(with_plain_marks(key));
  std::erase_if(letters,
                [](unsigned char letter) { return letter > 'z' || !std::isalnum(letter); });
  return letters;
}

/// Whether at most one letter was added, dropped or changed, or two neighbours were swapped.
bool is_one_slip_apart(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty() && a.front() == b.front()) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  while (!a.empty() && !b.empty() && a.back() == b.back()) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }
  if (a.size() == 2 && b.size() == 2) return a[0] == b[1] && a[1] == b[0];
  return a.size() <= 1 && b.size() <= 1;
}

/// Chinese prose has colons of its own, so theirs count only among ASCII letters.
bool holds_colon(std::string_view key) {
  return key.find(':') != std::string_view::npos ||
         (is_mistyped_ascii(key) && with_plain_marks(key).find(':') != std::string::npos);
}

[[noreturn]] void throw_given_twice(std::string_view key, int line, int first_line) {
  throw Malformed(line, "the key '{}' is given twice, first on line {}", key, first_line);
}

bool is_utf8_text(std::string_view text) {
  try {
    Json(text).dump();
  } catch (const Json::type_error&) {
    return false;
  }
  return text.find('\0') == std::string_view::npos;
}

}  // namespace

std::string Malformed::in(const fs::path& file, std::string_view subject) const {
  return fmt::format("{}:{}: {}{}{}{}", file.string(), line_, subject, subject.empty() ? "" : ": ",
                     what(), look_alike_hint(what()));
}

Node Node::string(std::string_view text, int line) {
  return {.type = Type::string, .line = line, .text = std::string(text)};
}

Node Node::collection(Type type, std::vector<Node> items, int line) {
  return {.type = type,
          .line = line,
          .children = std::make_shared<const std::vector<Node>>(std::move(items))};
}

const Node* Node::find(std::string_view name) const {
  const Node* found = nullptr;
  for (const Node& entry : items()) {
    if (!equal_ignoring_case(entry.key, name)) continue;
    if (found == nullptr || found->inherited || entry.key == name) found = &entry;
  }
  return found != nullptr && !found->is_null() ? found : nullptr;
}

const Node& Node::require(std::string_view name) const {
  const Node* entry = as_mapping().find(name);
  if (!entry) throw Malformed(line, "{} is missing", name);
  return *entry;
}

const Node& Node::as_list() const {
  if (!is_list()) throw_wrong_type(*this, "a list");
  return *this;
}

const Node& Node::as_mapping() const {
  if (!is_mapping()) throw_wrong_type(*this, "a mapping");
  return *this;
}

const std::string& Node::as_text() const {
  if (!is_scalar() || trim(text).empty()) throw_wrong_type(*this, "a name");
  return text;
}

bool Node::as_bool() const {
  if (type != Type::boolean) throw_wrong_type(*this, "true or false");
  return number != 0;
}

std::string describe(const Node& node) {
  constexpr size_t limit = 60;
  std::string text;
  append_description(node, limit, text);
  if (text.size() > limit) {
    size_t end = limit;
    while (end > 0 && (text[end] & 0xc0) == 0x80) --end;  // Not inside a UTF-8 character.
    text.replace(end, std::string::npos, "...");
  }
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  return text;
}

std::optional<long double> number_in(const Node& node) {
  if (node.type == Node::Type::integer || node.type == Node::Type::real) return node.number;
  if (node.type != Node::Type::string) return std::nullopt;
  const std::optional<Node> spelled = spelled_number(node.text, node.line);
  return spelled ? std::optional(spelled->number) : std::nullopt;
}

std::optional<int64_t> integer_in(const Node& node) {
  const std::optional<long double> value = number_in(node);
  if (!value || std::trunc(*value) != *value || std::abs(*value) >= 0x1p63L) return std::nullopt;
  return static_cast<int64_t>(*value);
}

Json to_json(const Node& node) {
  switch (node.type) {
    case Node::Type::null: return nullptr;
    case Node::Type::boolean: return node.number != 0;
    case Node::Type::real: return static_cast<double>(node.number);
    case Node::Type::string: return node.text;
    case Node::Type::integer:
      if (node.number < -0x1p63L || node.number >= 0x1p64L) {
        throw Malformed(node.line, "{} does not fit in 64 bits", describe(node));
      }
      if (node.number >= 0x1p63L) return static_cast<uint64_t>(node.number);
      return static_cast<int64_t>(node.number);
    case Node::Type::list:
    case Node::Type::mapping: break;
  }
  Json json = node.is_list() ? Json::array() : Json::object();
  for (const Node& item : node.items()) {
    if (node.is_list()) {
      json.push_back(to_json(item));
    } else {
      append_entry(json, item.key, to_json(item));
    }
  }
  return json;
}

void append_entry(Json& object, const std::string& key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

void check_own_keys(const Node& mapping) {
  if (!mapping.is_mapping()) return;
  std::vector<std::pair<std::string_view, int>> keys;
  keys.reserve(mapping.items().size());
  for (const Node& entry : mapping.items()) {
    if (entry.is_null() && entry.text.empty() && holds_colon(entry.key)) {
      throw Malformed(entry.line, "'{}' needs a plain space after the colon", entry.key);
    }
    keys.emplace_back(entry.key, entry.line);
  }
  std::ranges::sort(keys);
  for (size_t i = 1; i < keys.size(); ++i) {
    if (keys[i].first == keys[i - 1].first) {
      throw_given_twice(keys[i].first, keys[i].second, keys[i - 1].second);
    }
  }
}

void check_all_keys(const Node& node) {
  check_own_keys(node);
  for (const Node& item : node.items()) check_all_keys(item);
}

bool is_misspelling(std::string_view text, std::string_view name) {
  return is_one_slip_apart(without_case_and_gaps(text), without_case_and_gaps(name));
}

void check_spelling(const Node& mapping, std::initializer_list<std::string_view> known) {
  const std::span<const Node> entries = mapping.as_mapping().items();
  for (const std::string_view name : known) {
    const Node* own = nullptr;
    for (const Node& entry : entries) {
      if (entry.inherited || !equal_ignoring_case(entry.key, name)) continue;
      if (own != nullptr) throw_given_twice(name, entry.line, own->line);
      own = &entry;
    }
    if (own != nullptr) continue;
    for (const Node& entry : entries) {
      const auto is_this = [&](std::string_view key) {
        return equal_ignoring_case(entry.key, key);
      };
      if (std::ranges::none_of(known, is_this) && is_misspelling(entry.key, name)) {
        throw Malformed(entry.line, "unknown key '{}'; did you mean '{}'?", entry.key, name);
      }
    }
  }
}

std::string read_bounded(const fs::path& file) {
  try {
    if (fs::exists(file) && !fs::is_regular_file(file)) {
      throw InputError("{}: not a regular file", file.string());
    }
    if (fs::file_size(file) > max_document_bytes) {
      throw InputError("{}: larger than the limit of {} MiB", file.string(),
                       max_document_bytes >> 20);
    }
    return read_file(file);
  } catch (const std::system_error& error) {
    throw InputError("{}: {}", file.string(), error.code().message());
  }
}

std::string read_document(const fs::path& file) {
  std::string text = read_bounded(file);
  if (!is_utf8_text(text)) {
    const std::vector<std::string_view> lines = split(text, '\n');
    throw InputError("{}:{}: not UTF-8 text; save it as '{}UTF-8'", file.string(),
                     std::ranges::find_if_not(lines, is_utf8_text) - lines.begin() + 1,
                     file.extension() == ".csv" ? "CSV " : "");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

}  // namespace kb
