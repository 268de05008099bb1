#include "bindings.hpp"
#include "cli/cli.hpp"
#include "plugin/native.hpp"
#include "plugin/scripted.hpp"
#include "process/fork_server.hpp"

namespace kb {
namespace {

/// The judge copies and drops its parts on threads that do not have the GIL.
ScriptHost host_of(nb::object bridge) {
  const std::shared_ptr<PyObject> shared(bridge.release().ptr(), [](PyObject* object) {
    const nb::gil_scoped_acquire held;
    Py_DECREF(object);
  });
  return [shared](const char* method, const Json& keywords) {
    const nb::gil_scoped_acquire held;
    try {
      return json_from_python(nb::handle(shared.get()).attr(method)(**python_from_json(keywords)));
    } catch (const nb::python_error& error) {
      const std::string message = json_from_python(nb::str(error.value()));
      throw InputError("{}", message.empty() ? nb::type_name(error.type()).c_str() : message);
    }
  };
}

std::vector<fs::path> paths_in(const Json& texts) {
  const std::vector<std::string> names = texts;
  return {names.begin(), names.end()};
}

int run_main(const Json& arguments, const Json& places) {
  const nb::gil_scoped_release released;
  return run_cli(arguments, installation_from(places), [](const auto& plugins) {
    const nb::gil_scoped_acquire held;
    return registries_with(plugins);
  });
}

}  // namespace

Registries& native_registries() {
  // Never destroyed, since a plugin's library may be gone by then.
  static auto* const registries = new Registries(builtin_registries());
  return *registries;
}

Registries registries_with(const std::vector<std::string>& plugins) {
  const nb::module_ loading = nb::module_::import_("kernel_eval._plugins");
  const bool any = host_of(loading)("load_all", {{"names", plugins}});
  Registries registries = native_registries();
  if (any) {
    add_scripted_parts(host_of(nb::module_::import_("kernel_eval._bridge").attr("Bridge")()),
                       registries);
  }
  return registries;
}

Installation installation_from(const Json& places) {
  const fs::path package = places.at("package").get<std::string>();
  const std::vector<fs::path> torch = paths_in(places.at("torch"));
  // An editable install has the package in <checkout>/python/, and no copy of the tasks.
  const bool is_checkout = !fs::exists(package / "data/tasks");
  Installation installation{
      .python = places.at("python").get<std::string>(),
      .package = package,
      .root = is_checkout ? package.parent_path().parent_path() : package / "data",
      .import_paths = paths_in(places.at("import_paths")),
      .torch = torch.empty() ? fs::path() : torch.front(),
      .installed_submission = paths_in(places.at("installed_submission"))};
  installation.import_paths.push_back(package);
  return installation;
}

}  // namespace kb

// NOLINTNEXTLINE(performance-unnecessary-value-param, readability-identifier-naming)
NB_MODULE(_core, module) {
  // Workers that a script keeps warm to its end are no leak.
  nanobind::set_leak_warnings(false);
  const nanobind::exception<kb::InputError> input_error(module, "InputError", PyExc_ValueError);
  module.def("main", kb::run_main);
  module.def("load_native_plugin", [](const kb::Json& file) {
    kb::load_native_plugin(file.get<std::string>(), kb::native_registries());
  });
  // It keeps the GIL, which a fork must have.
  module.def("serve_forks", [](int socket) {
    const std::string order = kb::serve_forks(socket);
    return nanobind::bytes(order.data(), order.size());
  });
  kb::bind_parts(module);
  kb::bind_evaluation(module);
}
