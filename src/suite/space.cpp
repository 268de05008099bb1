#include "suite/space.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "suite/inputs.hpp"
#include "suite/interpreter.hpp"
#include "suite/yaml.hpp"

namespace kb {
namespace {

constexpr size_t max_space_characters = 64 << 10;
constexpr int max_dead_ends = 1000;

/// With aliases expanded.
size_t characters_in(const Node& node) {
  size_t count = 1 + node.key.size() + node.text.size();
  for (const Node& item : node.items()) count += characters_in(item);
  return count;
}

/// No other program reads this file, so no key needs to be ignored.
void allow_only_keys(const Node& mapping, const std::vector<std::string>& known) {
  for (const Node& entry : mapping.as_mapping().items()) {
    if (std::ranges::count(known, entry.key) > 0) continue;
    throw Malformed(entry.line, "unknown key {}; expected {}",
                    describe(Node::string(entry.key, entry.line)), join(known));
  }
}

}  // namespace

CaseSpace::CaseSpace(const TaskSpec& task)
    : file_(task.directory / space_file_name), input_names_(task.input_names) {
  const Node root = read_yaml(file_);
  try {
    if (characters_in(root) > max_space_characters) {
      throw Malformed(root.line, "a space may hold {} characters", max_space_characters);
    }
    allow_only_keys(root, {"families"});
    for (const Node& family : root.require("families").as_list().items()) {
      families_.push_back(read_family(family));
    }
    if (families_.empty()) throw Malformed(root.line, "families is empty");
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.in(file_));
  }
}

CaseSpace::Family CaseSpace::read_family(const Node& node) {
  allow_only_keys(node, {"let", "require", "input_shape", "dtype", "attrs", "value_range"});
  node.require("input_shape");
  Family family{.entry = {.form = Expression::Form::mapping, .line = node.line}};
  std::vector<std::string> names;
  if (const Node* variables = node.find("let")) {
    for (const Node& variable : variables->as_mapping().items()) {
      check_variable_name(variable.key, names, variable.line);
      family.variables.push_back(read_expression(variable, names));
      names.push_back(variable.key);
    }
  }
  if (const Node* conditions = node.find("require")) {
    family.conditions = read_expression(conditions->as_list(), names).operands;
  }
  for (const Node& item : node.items()) {
    if (item.key == "let" || item.key == "require") continue;
    family.entry.operands.push_back(read_expression(item, names));
  }
  return family;
}

Node CaseSpace::draw_entry(const Family& family, Dice& dice) {
  Interpreter interpreter(dice);
  for (int tries = 1;; ++tries) {
    try {
      interpreter.variables.clear();
      for (const Expression& variable : family.variables) {
        Node value = interpreter.evaluate(variable);
        interpreter.variables.push_back(std::move(value));
      }
      for (const Expression& condition : family.conditions) {
        if (!interpreter.evaluate(condition).as_bool()) {
          throw DeadEnd(condition.line, "this condition is false");
        }
      }
      return interpreter.evaluate(family.entry);
    } catch (const DeadEnd& last) {
      if (tries < max_dead_ends) continue;
      throw Malformed(last.line(), "{} draws gave no case; in the last, {}", tries, last.what());
    }
  }
}

CaseSpec CaseSpace::draw(size_t family, Dice& dice) const {
  try {
    const Node entry = draw_entry(families_[family], dice);
    CaseSpec spec{.inputs = read_inputs(entry, input_names_),
                  .note = fmt::format("Drawn from family {}", family + 1)};
    if (const Node* attrs = entry.find("attrs")) spec.attrs = to_json(attrs->as_mapping());
    return spec;
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.in(file_));
  }
}

}  // namespace kb
