#pragma once

// kernel_eval._core, whose functions python/kernel_eval/_core.pyi lists. Specs, benches and results
// cross as plain dicts and lists.

#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include "judge/bench.hpp"
#include "submission/installation.hpp"

namespace kb {

namespace nb = nanobind;

/// Takes None, bools, numbers, strings, lists, tuples and dicts. Throws InputError for the rest.
Json json_from_python(nb::handle value);
nb::object python_from_json(const Json& value);

/// The built-in parts and those of C++ plugins. Needs the GIL.
Registries& native_registries();

/// Those, and all that Python has registered, once these plugins are loaded. Needs the GIL.
Registries registries_with(const std::vector<std::string>& plugins);

/// From what kernel_eval._installation gives.
Installation installation_from(const Json& places);

void bind_parts(nb::module_& module);
void bind_evaluation(nb::module_& module);

}  // namespace kb

// The names are nanobind's.
// NOLINTBEGIN(readability-identifier-naming)
template <>
struct nanobind::detail::type_caster<kb::Json> {
  NB_TYPE_CASTER(kb::Json, const_name("object"))

  bool from_python(handle source, uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    try {
      value = kb::json_from_python(source);
      return true;
    } catch (const std::exception&) {
      return false;
    }
  }

  static handle from_cpp(const kb::Json& source, rv_policy, cleanup_list*) noexcept {
    return kb::python_from_json(source).release();
  }
};
// NOLINTEND(readability-identifier-naming)
