#pragma once

// A pipeline file. docs/pipeline.md describes its keys.

#include <map>
#include <optional>
#include <variant>

#include "http/url.hpp"
#include "judge/settings.hpp"
#include "pipeline/target.hpp"

namespace kb {

struct ChatConfig {
  Url endpoint;
  std::optional<Url> proxy;
  /// More members of each request, such as temperature.
  Json parameters = Json::object();
  bool streams = false;
  double timeout_seconds = 1800;
  int retries = 8;
  int continuations = 2;
};

struct AgentConfig {
  std::vector<std::string> command;
  std::map<std::string, std::string> environment;
  std::vector<std::string> passed_variables;
  std::vector<fs::path> readable;
  double timeout_seconds = 1800;
  bool sandboxed = true;
};

struct PipelineConfig {
  /// What relative paths start from.
  fs::path base;
  Settings settings;
  const KernelTarget* target = nullptr;
  int samples = 1;
  int feedback_rounds = 2;
  bool stops_when_correct = false;
  int parallel = 1;
  std::optional<int64_t> token_budget;
  /// Each may be empty.
  fs::path start;
  fs::path templates;
  /// As --plugin takes them.
  std::vector<std::string> plugins;

  std::variant<ChatConfig, AgentConfig> generator;
  std::string model;
  std::vector<std::string> key_variables;
  /// Whether generating takes cores or cards from a timing.
  bool generator_is_local = true;
};

/// `settings` are those that the file starts from. Throws InputError with the file and the line.
PipelineConfig read_pipeline_config(const fs::path& file, const fs::path& base, Settings settings);

}  // namespace kb
