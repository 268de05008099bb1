// A Python with an instrumented kernel_eval._core built in. Preloading a sanitizer into the usual
// one would put it into every shell and compiler too, and PyTorch's memory and speed would no
// longer be those that the tests are about.

#include <Python.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <string_view>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" PyObject* PyInit__core();

namespace {

/// Workers, Ray and pytest. Of our C++, a worker runs only serve_forks(), which test_process
/// covers.
bool names_no_judge(std::string_view argument) {
  constexpr std::array modules{"kernel_eval.worker", "kernel_eval.ray_client",
                               "ray.scripts.scripts", "pytest"};
  return std::ranges::find(modules, argument) != modules.end() ||
         argument.find("/ray/") != std::string_view::npos ||
         // The text after -c.
         (argument.starts_with("import ") &&
          argument.find("kernel_eval") == std::string_view::npos);
}

}  // namespace

int main(int count, char** arguments) {
  // A sandbox drops this variable.
  if (!std::getenv("KERNEL_BENCH_FINDINGS") ||
      std::ranges::any_of(std::span(arguments, count), names_no_judge)) {
    // It takes sys.executable from the first argument, so what it starts comes here again.
    return execv(KERNEL_BENCH_PLAIN_PYTHON, arguments);
  }
  PyImport_AppendInittab("kernel_eval._core", PyInit__core);
  return Py_BytesMain(count, arguments);
}
