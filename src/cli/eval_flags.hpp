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

}  // namespace kb
