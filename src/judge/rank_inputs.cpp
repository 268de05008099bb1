#include "judge/rank_inputs.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "suite/binding.hpp"

namespace kb {
namespace {

// Far above the 8 or 16 cards of one host.
constexpr size_t most_ranks = 64;

/// Tags the values as it does a hook's attrs.
Json tag_values(Json mapping) { return bind_get_output({}, {.attrs = std::move(mapping)}, {}); }

Json range_for_hook(const TensorRecipe& recipe) {
  const bool is_integer = kind_of(recipe.dtype) == Kind::integer;
  const auto pair = [](const Interval& interval, bool is_whole) {
    const auto bound = [&](long double value) {
      return is_whole && std::fabs(value) < 0x1p63L ? Json(static_cast<int64_t>(value))
                                                    : Json(static_cast<double>(value));
    };
    return Json::array({bound(interval.low), bound(interval.high)});
  };
  if (const auto* normal = std::get_if<NormalRange>(&recipe.range)) {
    return {{"name", "nd"},
            {"mean", pair(normal->mean, false)},
            {"std", pair(normal->deviation, false)}};
  }
  const auto* interval = std::get_if<Interval>(&recipe.range);
  return pair(interval ? *interval : Interval{0, is_integer ? 100.0L : 1.0L}, is_integer);
}

/// One item per input: null, what `describe` says of a tensor, or a list of those.
Json per_input(const CaseSpec& spec, Json (*describe)(const TensorRecipe&)) {
  Json items = Json::array();
  for (const InputSpec& input : spec.inputs) {
    Json members = Json::array();
    for (const TensorRecipe& recipe : input.tensors) members.push_back(describe(recipe));
    if (input.form == InputSpec::Form::none) members = nullptr;
    items.push_back(input.form == InputSpec::Form::tensor ? members[0] : members);
  }
  return items;
}

}  // namespace

bool attr_is_true(const CaseSpec& spec, const std::string& name) {
  const Json value = spec.attrs.value(name, Json());
  if (value.is_string()) return to_lower(value.get<std::string>()) == "true";
  return value == true || (value.is_number() && value != 0);
}

size_t world_size_of(const CaseSpec& spec) {
  const Json attrs = tag_values(spec.attrs);
  for (const char* name : {"world_size", "ep_world_size"}) {
    const Json value = attrs.value(name, Json());
    if (value.is_null()) continue;
    const double size = value.is_number() ? value.get<double>() : 0;
    if (size >= 1 && size <= most_ranks && size == std::floor(size)) return value.get<size_t>();
    throw CaseError(Fault::task, "{} must be a whole number from 1 to {}, not {}", name, most_ranks,
                    to_text(spec.attrs.at(name)));
  }
  return 1;
}

Json rank_context(const TaskSpec& task, const CaseSpec& spec) {
  // Not through tag_values(), which would read a name such as "inf" as a number.
  return {{"case_id", spec.id},
          {"case_num", spec.number},
          {"rel_path", task.id},
          {"operator", task.name},
          {"attrs", {{"dict", tag_values(spec.attrs)}}}};
}

Json rank_case(const TaskSpec& task, const CaseSpec& spec) {
  Json described = rank_context(task, spec);
  described["note"] = spec.note;
  described.update(tag_values(
      {{"input_shapes", per_input(spec, [](const TensorRecipe& it) { return Json(it.shape); })},
       {"dtypes", per_input(spec, [](const TensorRecipe& it) { return Json(name_of(it.dtype)); })},
       {"value_ranges", per_input(spec, range_for_hook)}}));
  return described;
}

Arguments default_rank_inputs(const CaseSpec& spec, Distribution distribution, const Digest& key,
                              size_t rank, RankDraw draw) {
  Json inputs = Json::object();
  std::vector<InputTensor> tensors;
  const auto add = [&](const std::string& name, bool differs_by_rank) {
    const size_t position = tensors.size();
    if (position >= spec.inputs.size() || spec.inputs[position].form != InputSpec::Form::tensor) {
      throw CaseError(Fault::task,
                      "input {} must be the tensor {}, since the task has no mc2_make_rank_inputs",
                      position + 1, name);
    }
    TensorRecipe recipe = spec.inputs[position].tensors.front();
    const bool is_unpredictable = draw == RankDraw::unpredictable;
    if (is_unpredictable && is_constant(recipe)) recipe.range = DefaultRange{};
    const Digest stream = Digest(key).add(name).add(
        static_cast<int64_t>(differs_by_rank || is_unpredictable ? rank : 0));
    inputs[name] = {{"tensor", position}};
    tensors.emplace_back(recipe, distribution, Stream{stream.word(0), stream.word(1)});
  };
  add("x1", false);
  add("x2", attr_is_true(spec, "weight_same"));
  inputs["bias"] = nullptr;
  if (attr_is_true(spec, "is_bias")) add("bias", true);
  return {{{"inputs", {{"dict", std::move(inputs)}}}}, std::move(tensors)};
}

bool has_constant_rank_input(const CaseSpec& spec) {
  const size_t used = std::min<size_t>(attr_is_true(spec, "is_bias") ? 3 : 2, spec.inputs.size());
  return std::ranges::any_of(std::span(spec.inputs).first(used), [](const InputSpec& input) {
    return std::ranges::any_of(input.tensors, is_constant);
  });
}

}  // namespace kb
