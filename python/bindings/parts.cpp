// The C++ parts of benches, by their names, for the Python classes that stand for them.

#include "bindings.hpp"
#include "plugin/part_fields.hpp"
#include "scoring/statistics.hpp"
#include "suite/discovery.hpp"
#include "suite/spec_fields.hpp"

namespace kb {
namespace {

using Name = const std::string&;

Json native_names() {
  const Registries& all = native_registries();
  return {{"bench", all.benches.names()},
          {"task loader", all.task_loaders.names()},
          {"case loader", all.case_loaders.names()},
          {"golden loader", all.golden_loaders.names()},
          {"matcher", all.matchers.names()},
          {"checker", all.checkers.names()},
          {"scoring scheme", all.schemes.names()}};
}

fs::path root_in(const Json& root) { return plain_path(root.get<std::string>()); }

TaskSpec task_in(const Json& root, const Json& fields) {
  TaskSpec task = task_from_fields(fields);
  task.root = root_in(root);
  task.directory = plain_path(task.root / fields.at("rel_path").get<std::string>());
  if (!fs::exists(task.directory)) task.directory += ".py";
  return task;
}

/// `filter` is a task's id, or empty. A loader may ignore it.
Json list_native_tasks(Name loader, const Json& root, const Json& filter) {
  Json tasks = Json::array();
  for (const TaskSpec& task :
       native_registries().task_loaders.get(loader)->list_tasks({root_in(root), filter})) {
    if (!task.error.empty()) throw InputError("{}", task.error);
    tasks.push_back(task_fields(task));
  }
  return tasks;
}

Json list_native_cases(Name loader, const Json& root, const Json& fields) {
  const TaskSpec task = task_in(root, fields);
  Json cases = Json::array();
  for (const CaseSpec& spec : native_registries().case_loaders.get(loader)->list_cases(task)) {
    cases.push_back(case_fields(task, spec));
  }
  return cases;
}

Json locate_native_golden(Name loader, const Json& root, const Json& fields) {
  const GoldenSource source =
      native_registries().golden_loaders.get(loader)->locate(task_in(root, fields));
  return Json::array({source.file.string(), source.names});
}

Json match_natively(Name matcher, const Json& fields, const Json& operators,
                    const Json& functions) {
  const auto target = native_registries().matchers.get(matcher)->match(task_from_fields(fields),
                                                                       {operators, functions});
  if (!target) return nullptr;
  return Json::array({target->place == Target::Place::torch_ops, target->name});
}

/// From the dtype, the shape and the address of a contiguous tensor on the host.
TensorView view_from(const Json& described) {
  const std::optional<DType> dtype = parse_dtype(described.at(0).get<std::string>());
  if (!dtype) throw InputError("the dtype {} is not supported", to_text(described[0]));
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return {*dtype, described.at(1), reinterpret_cast<std::byte*>(described.at(2).get<uintptr_t>())};
}

Json check_natively(Name checker, const Json& tensors, const Json& fields) {
  Comparison comparison{.actual = view_from(tensors.at(0)),
                        .truth = view_from(tensors.at(1)),
                        .thresholds = thresholds_from_fields(fields),
                        .first_dtype = parse_dtype(fields.at("dtype").get<std::string>()).value()};
  if (tensors.size() > 2) comparison.native = [&] { return view_from(tensors[2]); };
  const OutputResult result = native_registries().checkers.get(checker)->check(comparison);
  return {{"passed", result.passed},
          {"error_msg", result.cause},
          {"threshold", result.threshold},
          {"mismatch_count", result.mismatch_count},
          {"total_count", result.total_count},
          {"mere", result.mere},
          {"mare", result.mare},
          {"max_diff", result.max_diff},
          {"mean_diff", result.mean_diff}};
}

Json score_natively(Name scheme, const Json& cases, bool built) {
  std::vector<CaseFacts> facts;
  for (const Json& fields : cases) facts.push_back(facts_from_fields(fields));
  return score_fields(native_registries().schemes.get(scheme)->score_operator(facts, built));
}

/// `allocate(dtype, shape)` gives an empty tensor.
nb::list generate_inputs(const Json& fields, uint64_t seed, const nb::callable& allocate) {
  nb::list inputs;
  uint64_t stream = 0;
  for (const InputSpec& input : inputs_from_fields(fields, {})) {
    nb::list tensors;
    for (const TensorRecipe& recipe : input.tensors) {
      const nb::object tensor = allocate(std::string(name_of(recipe.dtype)), Json(recipe.shape));
      const auto address = nb::cast<uintptr_t>(tensor.attr("data_ptr")());
      generate(recipe, Distribution::uniform, {seed, stream++}, recipe.dtype,
               reinterpret_cast<std::byte*>(address));  // NOLINT(performance-no-int-to-ptr)
      tensors.append(tensor);
    }
    switch (input.form) {
      case InputSpec::Form::none: inputs.append(nb::none()); break;
      case InputSpec::Form::tensor: inputs.append(tensors[0]); break;
      case InputSpec::Form::list: inputs.append(tensors); break;
    }
  }
  return inputs;
}

}  // namespace

void bind_parts(nb::module_& module) {
  module.def("native_names", native_names);
  module.def("bench",
             [](Name name) { return bench_fields(native_registries().benches.get(name)); });
  module.def("list_tasks", list_native_tasks);
  module.def("list_cases", list_native_cases);
  module.def("locate_golden", locate_native_golden);
  module.def("match", match_natively);
  module.def("describe_checker",
             [](Name name) { return native_registries().checkers.get(name)->description(); });
  module.def("check", check_natively);
  module.def("describe_scheme",
             [](Name name) { return native_registries().schemes.get(name)->description(); });
  module.def("score_case", [](Name name, const Json& facts) {
    return or_null(native_registries().schemes.get(name)->score_case(facts_from_fields(facts)));
  });
  module.def("score_operator", score_natively);
  module.def("generate_inputs", generate_inputs);
  module.def("pass_at_k", pass_at_k, nb::arg("samples"), nb::arg("passed"), nb::arg("k"));
}

}  // namespace kb
