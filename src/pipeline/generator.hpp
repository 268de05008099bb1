#pragma once

#include <functional>
#include <memory>
#include <stdexcept>

#include "pipeline/converter.hpp"
#include "pipeline/prompt.hpp"
#include "pipeline/secrets.hpp"
#include "pipeline/usage.hpp"

namespace kb {

/// One round of one sample.
struct Commission {
  const Assignment& assignment;
  const PromptWriter& writer;
  const std::string& prompt;
  const FileSet& current;
  int sample;
  /// The round's. What a generator has paid for goes there at once, and is found there next time.
  fs::path directory;
  /// Is given the round's usage so far, whenever that grows.
  std::function<void(const TokenUsage&)> count;
  std::function<void(const std::string&)> note;
};

/// No draft came, through no fault of the model. Resuming tries the round again.
class GenerationError : public std::runtime_error {
 public:
  enum class Reach {
    /// Other samples can go on.
    sample,
    run,
    /// The whole run, until the user has put something right.
    setup,
  };

  GenerationError(Reach reach, const std::string& message)
      : std::runtime_error(message), reach_(reach) {}

  Reach reach() const { return reach_; }

 private:
  Reach reach_;
};

class DraftGenerator {
 public:
  virtual ~DraftGenerator() = default;
  /// Also leaves the files in the round's `submission/`. Called from several threads. Throws
  /// GenerationError, also on an interrupt.
  virtual Draft generate(const Commission& commission) const = 0;
};

// Both keep references to their first two arguments.

std::unique_ptr<DraftGenerator> make_chat_generator(const PipelineConfig& config,
                                                    const ApiKeys& keys);

/// The agent cannot read `secret` paths. Throws InputError if it cannot be found or confined.
std::unique_ptr<DraftGenerator> make_agent_generator(const PipelineConfig& config,
                                                     const ApiKeys& keys,
                                                     const std::vector<fs::path>& secret);

}  // namespace kb
