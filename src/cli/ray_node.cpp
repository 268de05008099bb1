#include "cli/command.hpp"

namespace kb {

Action define_ray_node(CLI::App& app, const Context&) {
  app.group("");
  return []() -> int { throw InputError("not built yet"); };
}

}  // namespace kb
