#include "judge/case_inputs.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "judge/outputs.hpp"
#include "judge/seed.hpp"
#include "suite/spec_fields.hpp"

namespace kb {
namespace {

// A hook that takes longer than this is not worth running for every timed call...
constexpr double costly_hook_us = 50'000;
// ...provided that this share of what it returns can be drawn afresh without it.
constexpr double least_fresh_share = 0.25;

size_t recipe_count(const TensorRecipe& recipe) { return element_count(recipe.shape); }

void add_recipe(Digest& digest, const TensorRecipe& recipe) {
  const auto add_interval = [&](const Interval& interval) {
    digest.add(fmt::format("{:a} {:a}", interval.low, interval.high));
  };
  digest.add(name_of(recipe.dtype)).add(to_string(recipe.shape));
  if (const auto* interval = std::get_if<Interval>(&recipe.range)) add_interval(*interval);
  if (const auto* normal = std::get_if<NormalRange>(&recipe.range)) {
    add_interval(normal->mean);
    add_interval(normal->deviation);
  }
}

bool is_special(const TensorRecipe& recipe) {
  const auto* interval = std::get_if<Interval>(&recipe.range);
  return is_constant(recipe) ||
         (interval != nullptr && !std::isfinite(interval->high - interval->low));
}

/// Other integers and masks may be lengths or indices. A hook that left one draw of them as it was
/// may mend the next, or derive another input from them.
bool is_plain_data(const TensorRecipe& recipe) {
  return kind_of(recipe.dtype) == Kind::floating || recipe.dtype == DType::int8;
}

bool same_tensor(const TensorView& one, const TensorView& other) {
  return one.dtype == other.dtype && one.shape == other.shape &&
         std::memcmp(one.data, other.data, one.bytes()) == 0;
}

}  // namespace

CaseInputs::CaseInputs(Workbench& workbench, Reference& reference, const TaskSpec& task,
                       const CaseSpec& spec, Ranges ranges)
    : workbench_(workbench),
      reference_(reference),
      task_(task),
      spec_(spec),
      key_(Digest(workbench.key).add(spec.id)) {
  // The ranges may be the same, and the candidate has seen the inputs as given by then.
  if (ranges == Ranges::constants_replaced) key_.add("replaced");
  for (const InputSpec& input : spec.inputs) {
    recipes_.insert(recipes_.end(), input.tensors.begin(), input.tensors.end());
  }
  const auto largest = std::ranges::max_element(recipes_, {}, recipe_count);
  for (TensorRecipe& recipe : recipes_) {
    // Smaller integers are often lengths or indices, for which other values are invalid.
    const bool replaceable =
        &recipe == &*largest || (kind_of(recipe.dtype) == Kind::floating && is_special(recipe));
    if (ranges == Ranges::constants_replaced && replaceable) recipe.range = DefaultRange{};
    add_recipe(description_, recipe);
  }
  const std::vector<Parameter>& parameters = reference.golden().parameters;
  description_.add(generator_version)
      .add(static_cast<int64_t>(workbench.settings.distribution))
      .add(to_text(bind_get_input(task, spec, parameters)))
      .add(to_text(bind_get_output(task, spec, parameters)))
      .add(to_text(task.attr_defaults));
  if (reference.golden().is_from_plugin) {
    description_.add(to_text(tagged_value(case_fields(task, spec))));
  }
  if (reference.golden().is_model) {
    own_ = std::make_unique<TaskInputs>(workbench, reference, key_);
  }
}

bool CaseInputs::is_constant() const {
  const auto largest = std::ranges::max_element(recipes_, {}, recipe_count);
  return largest != recipes_.end() && recipe_count(*largest) > 0 && kb::is_constant(*largest);
}

std::vector<InputTensor> CaseInputs::draw(const Digest& key) const {
  std::vector<InputTensor> drawn;
  drawn.reserve(recipes_.size());
  for (const TensorRecipe& recipe : recipes_) {
    const Digest stream = Digest(key).add(static_cast<int64_t>(drawn.size()));
    drawn.emplace_back(recipe, workbench_.settings.distribution,
                       Stream{stream.word(0), stream.word(1)});
  }
  return drawn;
}

KnownInputs CaseInputs::known(int64_t variant) {
  const Digest key = Digest(key_).add(variant);
  KnownInputs known{own_ ? own_->known(variant, key) : bind(draw(key), key.word(0), true), key,
                    key.word(0)};
  known.identity.add(description_.hex()).add(to_text(known.arguments.keywords));
  // A hook may draw from a generator that we cannot seed.
  for (const InputTensor& tensor : known.arguments.tensors) {
    if (const auto& held = tensor.held()) {
      known.identity.add(static_cast<int64_t>(checksum({held->data, held->bytes()})));
    }
  }
  return known;
}

Arguments CaseInputs::fresh(const KnownInputs& known) {
  const Digest key = fresh_key();
  std::vector<InputTensor> drawn = draw(key);
  Arguments arguments = own_                      ? own_->another(key)
                        : passed_through_.empty() ? bind(drawn, key.word(0), false)
                                                  : known.arguments;
  for (const auto& [returned, source] : passed_through_)
    arguments.tensors[returned] = drawn[source];
  note_repeats(known.arguments, arguments);
  return arguments;
}

Arguments CaseInputs::bind(std::vector<InputTensor> drawn, uint64_t seed, bool examine_hook) {
  const Golden golden = reference_.golden();
  if (!golden.has_get_input) {
    return {bind_call(task_, spec_, golden.parameters, input_entries(spec_), EntrySource::drawn),
            std::move(drawn)};
  }
  Json keywords = bind_get_input(task_, spec_, golden.parameters);
  if (golden.is_from_plugin) keywords["case_spec"] = tagged_value(case_fields(task_, spec_));
  const Returned returned = reference_.call(
      reference_.describe_call(Function::get_input, Precision::native, seed), {keywords, drawn});
  if (returned.value.is_null()) throw CaseError(Fault::task, "get_input returned None");
  const Outputs outputs = take_outputs(reference_.worker(), returned, workbench_.stack);
  if (examine_hook) {
    passed_through_.clear();
    if (workbench_.settings.timed && returned.wall_us > costly_hook_us) {
      find_passed_through(drawn, outputs.tensors);
    }
  }
  Arguments arguments{
      bind_call(task_, spec_, golden.parameters, items_of(outputs.value), EntrySource::get_input)};
  for (const TensorView& tensor : outputs.tensors) arguments.tensors.emplace_back(tensor);
  // Drawn for the checked call as for the others, so that writing them takes as long.
  for (const auto& [position, source] : passed_through_)
    arguments.tensors[position] = drawn[source];
  return arguments;
}

void CaseInputs::find_passed_through(const std::vector<InputTensor>& drawn,
                                     const std::vector<TensorView>& returned) {
  size_t fresh_bytes = 0;
  for (size_t source = 0; source < drawn.size(); ++source) {
    if (kb::is_constant(recipes_[source]) || !is_plain_data(recipes_[source])) continue;
    const TensorStack::Frame frame(workbench_.stack);
    const TensorView input = values_of(drawn[source], workbench_.stack);
    for (size_t i = 0; i < returned.size(); ++i) {
      if (same_tensor(returned[i], input) && passed_through_.emplace(i, source).second) {
        fresh_bytes += input.bytes();
      }
    }
  }
  if (static_cast<double>(fresh_bytes) <
      least_fresh_share * static_cast<double>(block_bytes(returned))) {
    passed_through_.clear();
  }
}

void CaseInputs::note_repeats(const Arguments& known, const Arguments& fresh) {
  const auto repeats = [&](size_t position) {
    if (fresh.tensors[position].count() == 0) return false;
    const auto& held = fresh.tensors[position].held();
    if (!held) return passed_through_.empty() && kb::is_constant(recipes_[position]);
    return position < known.tensors.size() && same_tensor(*held, *known.tensors[position].held());
  };
  for (const auto& [keyword, value] : fresh.keywords.items()) {
    for (const Leaf& leaf : leaves_of(value)) {
      const std::string name =
          keyword == positional_keyword ? fmt::format("input {}", leaf.output + 1) : keyword;
      if (leaf.tensor && !repeated_.contains(name) && repeats(*leaf.tensor)) repeated_.insert(name);
    }
  }
}

}  // namespace kb
