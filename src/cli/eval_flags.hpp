#pragma once

#include "cli/command.hpp"

namespace kb {

struct EvalOptions {
  Settings settings;
  /// These take the place of the bench's own, if given.
  std::optional<std::string> checker;
  std::optional<std::string> scoring_scheme;
  std::string golden_precision;

  std::string device = "cpu";
  bool skip_install = false;
  bool verbose = false;

  fs::path output_dir;
  std::string eval_code;
  std::string agent_skill;
  std::string base_model;
  std::string harness;
};

void add_eval_flags(CLI::App& app, EvalOptions& options);

/// --case-id.
void add_case_flag(CLI::App& app, Filter& filter);

/// --eval-seed. `fallback` tells what is used without it.
void add_seed_flag(CLI::App& app, Settings& settings, std::string_view fallback);

}  // namespace kb
