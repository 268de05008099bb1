#include <future>

#include "base/number.hpp"
#include "board/comparison.hpp"
#include "cli/command.hpp"
#include "report/report.hpp"

namespace kb {
namespace {

constexpr const char* compare_examples = R"(Examples:
  kernel-bench compare main.json reports/change.json
  kernel-bench compare main.json reports/change.json --tolerance 5 --json

Exit status: 0 no regression; 1 a regression; 2 the runs cannot be compared;
3 no regression, but the new run lost a result to the task or the harness.)";

struct CompareCommand {
  fs::path before;
  fs::path after;
  ComparisonOptions options;
  bool json = false;
};

void add_percentage(CLI::App& app, const std::string& flag, double least,
                    const std::function<void(double share)>& set, const std::string& help) {
  const auto parse = [=](const std::string& text) {
    const std::string_view digits(text.data(), text.size() - text.ends_with('%'));
    set(parse_number(flag, digits, least, 1000.0) / 100);
  };
  app.add_option_function<std::string>(flag, parse, help)->type_name("PERCENT");
}

}  // namespace

Action define_compare(CLI::App& app, const Context& /*context*/) {
  const auto command = std::make_shared<CompareCommand>();
  ComparisonOptions& options = command->options;
  add_path(app, "old", command->before, "The JSON report to compare against")->required();
  add_path(app, "new", command->after, "The JSON report of the change")->required();
  add_percentage(
      app, "--tolerance", 0, [&options](double share) { options.tolerance = share; },
      "Count only changes of time that exceed this, beyond the noise [0]");
  add_percentage(
      app, "--drift", 0.01, [&options](double share) { options.drift = share; },
      "How much this machine's speed varies between runs [3 on a CPU, 1 on a card]");
  app.add_flag("--verdicts-only", options.verdicts_only, "Leave the times out");
  app.add_flag("--allow-missing", options.allows_missing,
               "A case or operator that the new run lacks is no regression");
  app.add_flag("--force", options.forced, "Compare runs whose hardware or settings differ");
  app.add_flag("--json", command->json, "Print one JSON object");
  app.footer(compare_examples);
  return [command] {
    auto after = std::async(std::launch::async, read_report, command->after);
    const Json before = read_report(command->before);
    const RunComparison result = compare_reports(before, after.get(), command->options);
    const std::string text =
        command->json ? to_text(comparison_json(result), 2) + "\n" : comparison_text(result);
    // A reader that stops early, as `head` does, must not turn a regression into success.
    std::fputs(text.c_str(), stdout);
    return result.exit_status();
  };
}

}  // namespace kb
