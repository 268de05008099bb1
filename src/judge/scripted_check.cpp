#include "judge/scripted_check.hpp"

#include <algorithm>

#include "accuracy/relative_error.hpp"

namespace kb {
namespace {

bool checker_wants(const Json& script, std::string_view word) {
  return std::ranges::any_of(script["wants"], [&](const Json& name) {
    return name.get_ref<const std::string&>().starts_with(word);
  });
}

Json facts_for_checker(const Json& script, const TaskSpec& task,
                       const std::map<std::string, double>& thresholds, const Exhibits& exhibits) {
  const TensorView& first = exhibits.actual.begin()->second;
  // The built-in checker knows the usual threshold of each dtype.
  const TensorView nothing{first.dtype, {0}, first.data};
  Json names = Json::array();
  for (const OutputSpec& output : task.outputs) names.push_back(output.name);
  return {{"dtype", name_of(first.dtype)},
          {"threshold", RelativeErrorChecker().check({nothing, nothing, {}, thresholds}).threshold},
          {"thresholds", thresholds},
          {"output_names", names},
          {"part", script["part"]},
          {"layout", exhibits.layout}};
}

}  // namespace

OutputResult ask_checker(Reference& reference, const Json& script, const TaskSpec& task,
                         const std::map<std::string, double>& thresholds,
                         const Exhibits& exhibits) {
  const std::string label = script["label"];
  Arguments arguments{Json::object()};
  if (checker_wants(script, "inputs") || checker_wants(script, "ref_func")) {
    if (exhibits.inputs == nullptr) {
      throw CaseError(Fault::task, "{} names inputs or ref_func, which a multi-card case lacks",
                      label);
    }
    arguments = *exhibits.inputs;
  }
  arguments.keywords = {{"facts", to_text(facts_for_checker(script, task, thresholds, exhibits))},
                        {"call", {{"dict", arguments.keywords}}},
                        {"hook_attrs", {{"dict", exhibits.hook_attrs}}}};
  std::map<size_t, TensorView> natives;
  if (checker_wants(script, "native_output")) {
    for (const auto& entry : exhibits.truth) natives[entry.first] = exhibits.native(entry.first);
  }
  add_by_position(arguments, "actual", exhibits.actual, exhibits.count);
  add_by_position(arguments, "truth", exhibits.truth, exhibits.count);
  add_by_position(arguments, "native", natives, exhibits.count);

  Call call = reference.describe_call(Function::check, Precision::native, exhibits.seed);
  call.subject = label;
  // A multi-card task has no golden that this worker could load.
  const Returned returned = exhibits.inputs != nullptr ? reference.call(call, arguments)
                                                       : reference.worker().call(call, arguments);
  if (returned.error) throw CaseError(Fault::task, "{} raised {}", label, *returned.error);
  const Json verdict = Json::parse(returned.value.get<std::string>());
  return {.passed = verdict.at("passed"),
          .cause = verdict.at("cause"),
          .threshold = verdict.at("threshold"),
          .metadata = to_text(verdict.at("metadata"))};
}

void add_by_position(Arguments& arguments, const std::string& keyword,
                     const std::map<size_t, TensorView>& tensors, size_t count) {
  Json& items = arguments.keywords[keyword] = Json::array_t(count);
  for (const auto& [position, tensor] : tensors) {
    items[position] = {{"tensor", arguments.tensors.size()}};
    arguments.tensors.emplace_back(tensor);
  }
}

}  // namespace kb
