#include "accuracy/checker.hpp"

#include "accuracy/allclose.hpp"
#include "accuracy/relative_error.hpp"

namespace kb {

void add_builtin_checkers(CheckerRegistry& registry) {
  registry.add("relative_error", std::make_shared<RelativeErrorChecker>());
  registry.add("allclose", std::make_shared<AllcloseChecker>());
}

}  // namespace kb
