#include "pipeline/pipeline.hpp"

#include <fmt/chrono.h>

#include "cli/command.hpp"
#include "pipeline/summary.hpp"
#include "process/interrupt.hpp"
#include "report/escape.hpp"
#include "report/field.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr const char* pipeline_examples = R"(Examples:
  kernel-bench pipeline run examples/pipeline/chat.yaml --output my_run
  kernel-bench pipeline status my_run
  kernel-bench pipeline resume my_run

Exit status of run and resume: 0 every task has a submission that passes; 1 not every task;
2 bad usage or input, or the endpoint refused the key; 3 not finished, or a task or harness fault.)";

struct PipelineOptions {
  fs::path file;
  fs::path directory;
  bool dry_run = false;
  bool json = false;
};

std::string gain_text(const Field& task) {
  const Field gain = task["gain"];
  if (!task["best"]["sample"].present()) return "none";
  if (!gain["speedup"].present()) return std::string(no_figure);
  return fmt::format("{:+.1f} points, {} as fast{}", gain["score"].number().value_or(0),
                     speedup_text(gain["speedup"].number()),
                     gain["within_noise"].scalar() == "true" ? " (within noise)" : "");
}

void print_task_standings(const Field& summary) {
  const std::vector<Field> tasks = summary["tasks"].items();
  const bool optimises = !tasks.empty() && tasks.front()["start"].present();
  std::vector<std::vector<std::string>> rows{{"Task", "Finished", "Passed", "Best", "From"}};
  if (optimises) rows.front().emplace_back("Gain");
  for (const Field& task : tasks) {
    const std::vector<Field> samples = task["samples"].items();
    const auto share = [&](const char* key) {
      const auto holds = [&](const Field& sample) { return sample[key].scalar() == "true"; };
      return fmt::format("{}/{}", std::ranges::count_if(samples, holds), samples.size());
    };
    const Field best = task["best"];
    const std::string origin =
        best["sample"].present()
            ? fmt::format("sample {} round {}", best["sample"].scalar(), best["round"].scalar())
            : "the start";
    rows.push_back({task["task"].text(), share("finished"), share("passed"),
                    best.present() ? best["text"].text() : "none that builds",
                    best.present() ? origin : ""});
    if (optimises) rows.back().push_back(gain_text(task));
  }
  print_table(rows);
}

void print_round_figures(const Field& summary) {
  // print_table() counts bytes, so a missing figure is a plain hyphen here.
  const auto figure = [](const Field& value, int decimals) {
    return value.present() ? fixed_text(value.number(), decimals) : "-";
  };
  std::vector<std::vector<std::string>> rows{{"Round", "Samples", "Mean score", "Best so far"}};
  for (const Field& round : summary["rounds"].items()) {
    rows.push_back({round["round"].scalar(), round["samples"].scalar(),
                    figure(round["mean_score"], 1), figure(round["best_score"], 1)});
    for (const auto& [k, rate] : round["pass_at_k"].members()) {
      if (rows.size() == 2) rows.front().push_back("pass@" + k);
      rows.back().push_back(figure(rate, 3));
    }
  }
  print_table(rows);
}

void print_pipeline_footer(const Field& summary, const RunDirectory& directory) {
  const Field usage = summary["usage"];
  fmt::print("Tokens: {} in, {} out", usage["input_tokens"].scalar(),
             usage["output_tokens"].scalar());
  if (usage["uncounted_replies"].integer() > 0) {
    fmt::print(" ({} of {} replies gave no count)", usage["uncounted_replies"].scalar(),
               usage["replies"].scalar());
  }
  if (usage["cost_usd"].present())
    fmt::print("; ${} as the agent reports", fixed_text(usage["cost_usd"].number(), 2));
  fmt::print("\n");
  for (const Field& task : summary["tasks"].items()) {
    int number = 0;
    for (const Field& sample : task["samples"].items()) {
      if (sample["stalled"].present()) {
        fmt::print("Stalled: {} sample {}: {}\n", printable(task["task"].text()), number,
                   printable(sample["stalled"].text()));
      }
      ++number;
    }
  }
  const std::string path = printable(directory.path().string());
  if (const Field report = summary["report"]; report.present()) {
    fmt::print("Best submissions: {}/best\n", path);
    fmt::print(
        "Their report{}: {}/report.{{json,md,html}}\n",
        report["score"].present() ? ", score " + fixed_text(report["score"].number(), 1) : "",
        path);
  }
  const std::string state = summary["state"].text();
  fmt::print(
      "State: {}{}{}\n", state,
      summary["incomplete"].scalar() == "true" ? "; cases were lost to a task or the harness" : "",
      state == "stopped" ? "; go on with `" + printable(directory.resume_command()) + "`" : "");
}

Json print_standings(const RunDirectory& directory, bool as_json) {
  Json summary = summarise_run(directory);
  if (as_json) {
    fmt::print("{}\n", to_text(summary, 2));
    return summary;
  }
  print_task_standings(Field(summary));
  fmt::print("\n");
  print_round_figures(Field(summary));
  fmt::print("\n");
  print_pipeline_footer(Field(summary), directory);
  return summary;
}

fs::path fresh_run_directory(const fs::path& reports, const fs::path& file) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  const fs::path stem =
      reports / "pipeline" / fmt::format("{}_{:%Y%m%d_%H%M%S}", file.stem().string(), local);
  fs::path path = stem;
  for (int copy = 2; fs::exists(path); ++copy) path = fmt::format("{}_{}", stem.string(), copy);
  return path;
}

int run_or_resume(const PipelineOptions& options, const Context& context) {
  const auto log = [](const std::string& line) {
    std::fputs((printable(line) + "\n").c_str(), stderr);
  };
  const PipelineHost host{
      {.installation = context.installation}, context.registries, context.load_plugins, log};
  if (options.dry_run) {
    fmt::print("{}", printable(join(first_prompts(options.file, host),
                                    "\n" + std::string(72, '=') + "\n\n")));
    return 0;
  }
  RunDirectory directory(options.directory.empty()
                             ? fresh_run_directory(host.settings.reports_dir, options.file)
                             : options.directory);
  const InterruptScope interrupts;
  std::optional<int> status;
  try {
    options.file.empty() ? resume_pipeline(directory, host)
                         : start_pipeline(options.file, directory, host);
  } catch (const GenerationError& error) {
    print_problem(error.what());
    status = error.reach() == GenerationError::Reach::setup ? exit_bad_input : exit_harness_fault;
    if (!fs::exists(directory.path() / "run.json")) return *status;
  }
  return status.value_or(pipeline_exit_status(print_standings(directory, options.json)));
}

int write_templates(const fs::path& directory) {
  if (fs::exists(directory) && !(fs::is_directory(directory) && fs::is_empty(directory))) {
    throw InputError("{} is not an empty directory", directory.string());
  }
  for (const auto& [path, file] : builtin_templates()) write_file(directory / path, file.content);
  fmt::print("Edit these, and name the directory under `templates` in a pipeline file: {}\n",
             printable(directory.string()));
  return 0;
}

}  // namespace

Action define_pipeline(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<PipelineOptions>();
  CLI::App* run = app.add_subcommand("run", "Start a run from a pipeline file");
  CLI::App* status = app.add_subcommand("status", "Show how a run stands, at any time");
  CLI::App* resume = app.add_subcommand("resume", "Go on with a run that was stopped or killed");
  CLI::App* templates =
      app.add_subcommand("templates", "Write out the prompts and build files, to edit them");
  add_path(*run, "file,--config", options->file, "The pipeline file")->required();
  add_path(*run, "-o,--output", options->directory,
           "The run's directory [reports/pipeline/<file>_<time>]");
  run->add_flag("--dry-run", options->dry_run, "Check the file and print each task's first prompt");
  for (CLI::App* command : {status, resume}) {
    add_path(*command, "directory", options->directory, "The run's directory")->required();
  }
  for (CLI::App* command : {run, status, resume}) {
    command->add_flag("--json", options->json, "Print the summary as JSON");
    // For --plugin, which `pipeline` itself has.
    command->fallthrough();
  }
  add_path(*templates, "directory", options->directory, "A new or empty directory")->required();
  app.require_subcommand(1);
  app.footer(pipeline_examples);
  return [options, status, templates, &context] {
    if (templates->parsed()) return write_templates(options->directory);
    if (!status->parsed()) return run_or_resume(*options, context);
    print_standings(RunDirectory(options->directory), options->json);
    return 0;
  };
}

}  // namespace kb
