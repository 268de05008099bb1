#pragma once

#include "pipeline/rounds.hpp"

namespace kb {

/// What a pipeline takes from the command.
struct PipelineHost {
  /// What the pipeline file's own are laid over.
  Settings settings;
  const Registries& registries;
  /// Adds to `registries`.
  std::function<void(const std::vector<std::string>& plugins)> load_plugins;
  PipelineLog log;
};

// Both write summary.json, and return or throw when they can go no further. They throw InputError
// for what the user must put right, and GenerationError if the run stopped early. They take API
// keys out of the environment, so no other thread may be running.

/// If it throws before the first round, `directory` is left empty.
void start_pipeline(const fs::path& file, RunDirectory& directory, const PipelineHost& host);

void resume_pipeline(RunDirectory& directory, const PipelineHost& host);

/// The first prompt of each task. Needs no key and no device, and runs nothing.
std::vector<std::string> first_prompts(const fs::path& file, const PipelineHost& host);

}  // namespace kb
