#include <fcntl.h>
#include <unistd.h>

#include "cli/command.hpp"
#include "cluster/node.hpp"

namespace kb {

// Ray's actor starts this with a socket to the driver as its standard input.
Action define_ray_node(CLI::App& app, const Context& context) {
  app.group("");
  const auto paths = std::make_shared<std::vector<std::string>>();
  app.add_option("paths", *paths, "Ray's session directory, then its other places")
      ->required()
      ->take_all();
  return [paths, &context] {
    serve_driver({fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "cannot take the driver's socket"},
                 {.installation = context.installation,
                  .session_dir = paths->front(),
                  .ray_paths = {paths->begin(), paths->end()},
                  .registries = context.registries,
                  .load_plugins = context.load_plugins});
    return 0;
  };
}

}  // namespace kb
