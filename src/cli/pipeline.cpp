#include "cli/command.hpp"

namespace kb {

Action define_pipeline(CLI::App& /*app*/, const Context& /*context*/) {
  return []() -> int { throw InputError("this command is not built yet"); };
}

}  // namespace kb
