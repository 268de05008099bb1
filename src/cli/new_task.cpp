#include "audit/scaffold.hpp"
#include "cli/command.hpp"
#include "cli/shell_word.hpp"

namespace kb {

Action define_new_task(CLI::App& app, const Context& /*context*/) {
  const auto directory = std::make_shared<fs::path>();
  add_path(app, "directory", *directory, "A new or empty directory, named as the function is to be")
      ->required();
  app.footer("Example:\n  kernel-bench new-task bench_lab/my_suite/soft_shrink");
  return [directory] {
    scaffold_task(*directory);
    fmt::print(
        "Wrote proto.yaml, golden.py, cases.yaml, cases.csv and desc.md in {}\n"
        "Make them your operator's, then audit them:\n  kernel-bench check-task {} --write-csv\n",
        printable(directory->string()), shell_word(*directory));
    return 0;
  };
}

}  // namespace kb
