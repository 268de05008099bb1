#include "suite/yaml.hpp"

#include <yaml.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "suite/look_alikes.hpp"
#include "suite/scalar.hpp"

namespace kb {
namespace {

std::string_view view_of(const yaml_char_t* text) {
  return text ? reinterpret_cast<const char*>(text) : "";
}

/// Names the characters on these lines, counted from 0, that look right in an editor. libyaml's
/// messages do not.
std::string hint_for(std::string_view text, size_t first_line, size_t last_line) {
  const std::vector<std::string_view> lines = split(text, '\n');
  for (size_t i = first_line; i <= last_line && i < lines.size(); ++i) {
    const std::string_view code = lines[i].substr(0, lines[i].find('#'));
    if (code.find('\t') != std::string_view::npos) return "; use spaces, not tabs";
    if (code.find("```") != std::string_view::npos) return "; remove the Markdown fence";
    if (std::string hint = look_alike_hint(code); !hint.empty()) return hint;
  }
  return "";
}

/// libyaml's events, one at a time.
class YamlEvents {
 public:
  explicit YamlEvents(std::string_view text) : text_(text) {
    if (!yaml_parser_initialize(&parser_)) throw std::bad_alloc();
    const char* bytes = text.empty() ? "" : text.data();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(bytes),
                                 text.size());
  }
  YamlEvents(const YamlEvents&) = delete;
  YamlEvents& operator=(const YamlEvents&) = delete;
  ~YamlEvents() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  yaml_event_type_t advance() {
    yaml_event_delete(&event_);
    if (!yaml_parser_parse(&parser_, &event_)) throw_problem();
    return event_.type;
  }

  const yaml_event_t& current() const { return event_; }
  int line() const { return static_cast<int>(event_.start_mark.line) + 1; }

 private:
  [[noreturn]] void throw_problem() const {
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    if (parser_.error == YAML_READER_ERROR) {
      const auto breaks = std::ranges::count(text_.substr(0, parser_.problem_offset), '\n');
      throw Malformed(static_cast<int>(breaks) + 1, "not UTF-8 text: {}; save it as 'UTF-8'",
                      parser_.problem);
    }
    std::string cause = parser_.problem;
    if (parser_.context) {
      cause += fmt::format(" {} from line {}", parser_.context, parser_.context_mark.line + 1);
    }
    const size_t line = parser_.problem_mark.line;
    // A key without its colon or space is only noticed on the next line that is not blank.
    const size_t since = cause.find("simple key") != std::string::npos ? parser_.context_mark.line
                                                                       : line - (line > 0);
    throw Malformed(static_cast<int>(line) + 1, "invalid YAML: {}{}", cause,
                    hint_for(text_, since, line));
  }

  std::string_view text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

Node yaml_scalar(const yaml_event_t& event, int line) {
  const auto& scalar = event.data.scalar;
  const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
  const std::string_view tag = view_of(scalar.tag);
  if (scalar.plain_implicit) return resolve_plain_scalar(text, line);
  if (tag.empty() || tag == YAML_STR_TAG) return Node::string(text, line);

  using enum Node::Type;
  Node node = resolve_plain_scalar(text, line);
  if (const auto number = number_in(node); number && tag == YAML_FLOAT_TAG) {
    return {.type = real, .line = line, .text = node.text, .number = *number};
  }
  if ((tag == YAML_INT_TAG && node.type == integer) || (tag == YAML_NULL_TAG && node.is_null()) ||
      (tag == YAML_BOOL_TAG && node.type == boolean)) {
    return node;
  }
  throw Malformed(line, "cannot read {} with the tag {}", describe(node), tag);
}

/// A mapping's own entries win, then those of earlier sources.
std::vector<Node> with_merged(std::vector<Node> own, const std::vector<Node>& sources) {
  std::unordered_set<std::string> taken;
  for (const Node& entry : own) taken.insert(entry.key);
  std::vector<Node> entries;
  for (const Node& source : sources) {
    if (!source.is_mapping()) {
      throw Malformed(source.line, "only mappings can be merged, not {}", describe(source));
    }
    for (const Node& entry : source.items()) {
      if (!taken.contains(entry.key)) entries.emplace_back(entry).inherited = true;
    }
    // Only now, so that a key repeated within the source stays visible as an error.
    for (const Node& entry : source.items()) taken.insert(entry.key);
  }
  std::ranges::move(own, std::back_inserter(entries));
  return entries;
}

class YamlComposer {
 public:
  explicit YamlComposer(std::string_view text) : events_(text) {}

  Node document() {
    events_.advance();
    if (events_.advance() == YAML_STREAM_END_EVENT) return {};
    events_.advance();
    Node root = compose(0);
    events_.advance();
    if (events_.advance() != YAML_STREAM_END_EVENT) {
      throw Malformed(events_.line(), "a second YAML document begins here; only one is read");
    }
    return root;
  }

 private:
  /// What a tree would take with its aliases expanded.
  struct Extent {
    size_t values = 0;
    size_t bytes = 0;
    size_t depth = 0;
  };

  struct Anchored {
    Node node;
    Extent extent;
  };

  void charge(Extent extent, size_t depth) {
    total_.values += extent.values;
    total_.bytes += extent.bytes;
    total_.depth = std::max(total_.depth, depth + extent.depth);
    if (total_.depth > max_document_depth) {
      throw Malformed(events_.line(), "nested more than {} levels deep", max_document_depth);
    }
    if (total_.values > max_document_values || total_.bytes > max_document_bytes) {
      throw Malformed(events_.line(), "expands to more than {} values or {} MiB of text",
                      max_document_values, max_document_bytes >> 20);
    }
  }

  /// The node that begins at the current event.
  Node compose(size_t depth) {
    const yaml_event_t& event = events_.current();
    if (event.type == YAML_ALIAS_EVENT) return alias(depth);
    const std::string anchor(view_of(event.type == YAML_SCALAR_EVENT ? event.data.scalar.anchor
                                     : event.type == YAML_MAPPING_START_EVENT
                                         ? event.data.mapping_start.anchor
                                         : event.data.sequence_start.anchor));
    if (anchor.empty()) return content(depth);

    anchors_.erase(anchor);
    const Extent before = total_;
    total_.depth = depth;
    Node node = content(depth);
    anchors_[anchor] = {
        node, {total_.values - before.values, total_.bytes - before.bytes, total_.depth - depth}};
    total_.depth = std::max(total_.depth, before.depth);
    return node;
  }

  Node alias(size_t depth) {
    const std::string name(view_of(events_.current().data.alias.anchor));
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      throw Malformed(events_.line(), "the alias *{} names no anchor that ends before it", name);
    }
    charge(found->second.extent, depth);
    Node node = found->second.node;
    node.line = events_.line();
    return node;
  }

  Node content(size_t depth) {
    const yaml_event_t& event = events_.current();
    const int line = events_.line();
    if (event.type == YAML_SCALAR_EVENT) {
      charge({.values = 1, .bytes = event.data.scalar.length}, depth);
      return yaml_scalar(event, line);
    }
    charge({.values = 1, .depth = 1}, depth);
    const bool is_mapping = event.type == YAML_MAPPING_START_EVENT;
    const std::string_view tag =
        view_of(is_mapping ? event.data.mapping_start.tag : event.data.sequence_start.tag);
    if (!tag.empty() && tag != "!" && tag != (is_mapping ? YAML_MAP_TAG : YAML_SEQ_TAG)) {
      throw Malformed(line, "the tag {} is not supported", tag);
    }
    if (is_mapping) return Node::collection(Node::Type::mapping, entries(depth + 1), line);
    std::vector<Node> items;
    while (events_.advance() != YAML_SEQUENCE_END_EVENT) items.push_back(compose(depth + 1));
    return Node::collection(Node::Type::list, std::move(items), line);
  }

  std::vector<Node> entries(size_t depth) {
    std::vector<Node> own;
    std::vector<Node> sources;
    while (events_.advance() != YAML_MAPPING_END_EVENT) {
      const yaml_event_t& event = events_.current();
      const bool is_plain = event.type == YAML_SCALAR_EVENT && event.data.scalar.plain_implicit;
      Node key = compose(depth);
      if (!key.is_scalar()) throw Malformed(key.line, "{} cannot be a key", describe(key));
      events_.advance();
      Node value = compose(depth);
      if (!is_plain || key.text != "<<") {
        value.key = std::move(key.text);
        value.line = key.line;
        own.push_back(std::move(value));
        continue;
      }
      // Of two merge keys PyYAML lets the later win, but within one list the earlier.
      const std::span<const Node> merged = value.is_list() ? value.items() : std::span(&value, 1);
      sources.insert(sources.end(), merged.rbegin(), merged.rend());
    }
    if (sources.empty()) return own;
    std::ranges::reverse(sources);
    return with_merged(std::move(own), sources);
  }

  YamlEvents events_;
  std::unordered_map<std::string, Anchored> anchors_;
  Extent total_;
};

}  // namespace

Node parse_yaml(std::string_view text) { return YamlComposer(text).document(); }

Node read_yaml(const fs::path& file) {
  try {
    Node root = parse_yaml(read_bounded(file));
    check_all_keys(root);
    return root;
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.in(file));
  }
}

}  // namespace kb
