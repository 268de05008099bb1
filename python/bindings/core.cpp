#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

#include "cli/cli.hpp"

namespace {

namespace nb = nanobind;
using kb::fs::path;
using Paths = std::vector<path>;

int run_main(const std::vector<nb::bytes>& arguments, const path& python, const path& package,
             const Paths& import_paths, const Paths& torch, const Paths& installed_submission) {
  kb::Installation installation{.python = python,
                                .package = package,
                                .import_paths = import_paths,
                                .torch = torch.empty() ? path() : torch.front(),
                                .installed_submission = installed_submission};
  // An editable install has the package in <checkout>/python/, and no copy of the tasks.
  installation.is_checkout = !kb::fs::exists(package / "data");
  installation.root =
      installation.is_checkout ? package.parent_path().parent_path() : package / "data";
  installation.import_paths.push_back(package);

  std::vector<std::string> words;
  words.reserve(arguments.size());
  for (const nb::bytes& argument : arguments) words.emplace_back(argument.c_str(), argument.size());
  const nb::gil_scoped_release released;
  return kb::run_cli(words, installation);
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param, readability-identifier-naming)
NB_MODULE(_core, module) {
  module.def("main", run_main, nb::arg("arguments"), nb::arg("python"), nb::arg("package"),
             nb::arg("import_paths"), nb::arg("torch"), nb::arg("installed_submission"));
}
