#include "cli/command.hpp"
#include "profile/kernel_summary.hpp"

namespace kb {
namespace {

constexpr const char* profile_examples = R"(Examples:
  kernel-bench profile kernel_details.csv
  kernel-bench profile prof/host_1234_20270101_ascend_pt --json)";

struct ProfileOptions {
  fs::path path;
  bool as_json = false;
};

/// A name may come from a submission, and must not steer the terminal.
std::string without_controls(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return text;
}

void print_kernel_summary(const Json& summary) {
  const double all_us = summary["total_us"];
  std::vector<std::vector<std::string>> rows{
      {"Kernel", "Core", "Rows", "Total (us)", "Mean (us)", "Share"}};
  for (const Json& kernel : summary["kernels"]) {
    const double total_us = kernel["total_us"];
    const double count = kernel["rows"];
    rows.push_back({without_controls(kernel["name"]), without_controls(kernel["core"]),
                    kernel["rows"].dump(), fmt::format("{:.3f}", total_us),
                    fmt::format("{:.3f}", total_us / count),
                    fmt::format("{:.1f}%", all_us > 0 ? 100 * total_us / all_us : 0)});
  }
  print_table(rows);
  fmt::print("Rows: {}; total: {} us\n", summary["rows"].dump(), all_us);
}

}  // namespace

Action define_profile(CLI::App& app, const Context& /*context*/) {
  const auto options = std::make_shared<ProfileOptions>();
  add_path(app, "path", options->path,
           "A kernel_details.csv or op_summary_*.csv, or a directory with one profile")
      ->required();
  app.add_flag("--json", options->as_json, "Print JSON");
  app.footer(profile_examples);
  return [options] {
    const Json summary = summarise_kernels(options->path);
    if (options->as_json) {
      fmt::print("{}\n", to_text(summary, 2));
    } else {
      print_kernel_summary(summary);
    }
    return 0;
  };
}

}  // namespace kb
