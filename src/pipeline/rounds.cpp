#include "pipeline/rounds.hpp"

#include <atomic>
#include <thread>

#include "process/interrupt.hpp"

namespace kb {
namespace {

class RoundRunner {
 public:
  explicit RoundRunner(const Campaign& campaign) : campaign_(campaign) {
    for (const TaskHistory& task : read_histories(campaign.directory, campaign.plan)) {
      tokens_ += task.usage.tokens();
    }
  }

  void run() {
    const size_t tasks = campaign_.assignments.size();
    const size_t chains = tasks * static_cast<size_t>(campaign_.plan.samples);
    std::atomic<size_t> next = 0;
    // Every task gets its first sample before any gets a second, in case the run is cut short.
    const auto work = [&] {
      for (size_t chain = next++; chain < chains; chain = next++) {
        run_guarded(campaign_.assignments[chain % tasks], static_cast<int>(chain / tasks));
      }
    };
    {
      std::vector<std::jthread> others;
      for (size_t i = 1; i < std::min<size_t>(chains, campaign_.config.parallel); ++i) {
        others.emplace_back(work);
      }
      work();
    }
    if (failure_) std::rethrow_exception(failure_);
    if (was_cut_short_) say(fmt::format("the token_budget is spent: {} tokens", tokens_.load()));
  }

 private:
  void say(const std::string& line) {
    const std::lock_guard lock(mutex_);
    campaign_.log(line);
  }

  void stop_all() {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    is_stopping_ = true;
  }

  void run_guarded(const Assignment& assignment, int sample) {
    const fs::path stall = campaign_.directory.stall_file(assignment.name, sample);
    try {
      try {
        if (!is_stopping_) fs::remove(stall);
        run_sample(assignment, sample);
      } catch (const GenerationError& error) {
        if (!interrupted()) write_file(stall, error.what());
        if (error.reach() != GenerationError::Reach::sample) throw;
        say(fmt::format("{} sample {}: {}", assignment.name, sample, error.what()));
      }
    } catch (...) {
      stop_all();
    }
  }

  void run_sample(const Assignment& assignment, int sample) {
    const RunDirectory& directory = campaign_.directory;
    std::vector<RoundResult> results;
    fs::path previous = assignment.optimises ? directory.start(assignment.name) : fs::path();
    while (!campaign_.plan.is_finished(results)) {
      const int round = static_cast<int>(results.size());
      const fs::path place = directory.round(assignment.name, sample, round);
      std::optional<RoundResult> result = stored_result(place);
      if (!result) {
        if (is_stopping_ || interrupted() || is_over_budget(place)) return;
        const std::string label =
            fmt::format("{} sample {} round {}", assignment.name, sample, round);
        result = run_round(assignment, sample, previous, place, label);
        say(fmt::format("{}: {}", label, describe(*result)));
      }
      results.push_back(*result);
      previous = place;
    }
  }

  /// A round that has been paid for is finished all the same.
  bool is_over_budget(const fs::path& place) {
    const std::optional<int64_t> budget = campaign_.config.token_budget;
    if (!budget || tokens_ < *budget || stored_usage(place).replies > 0) return false;
    return was_cut_short_ = true;
  }

  RoundResult run_round(const Assignment& assignment, int sample, const fs::path& previous,
                        const fs::path& place, const std::string& label) {
    const PipelineConfig& config = campaign_.config;
    // It no longer tells of the best submissions.
    for (const char* extension : {".json", ".md", ".html"}) {
      fs::remove(campaign_.directory.report_stem() += extension);
    }
    const FileSet current =
        previous.empty() ? assignment.given : read_file_set(previous / "submission");
    const PromptWriter writer(campaign_.templates, assignment, campaign_.hardware,
                              std::holds_alternative<AgentConfig>(config.generator));
    const std::string prompt =
        writer.prompt(current, previous.empty() ? "" : read_file(previous / "feedback.md"));
    write_file(place / "prompt.md", prompt);

    const auto count = [&](const TokenUsage& usage) {
      tokens_ += usage.tokens() - stored_usage(place).tokens();
      store_usage(place, usage);
    };
    const auto note = [&](const std::string& text) { say(label + ": " + text); };
    Draft draft = generate({assignment, writer, prompt, current, sample, place, count, note});

    if (draft.problems.empty() && draft.files == current && !previous.empty() &&
        stored_result(previous)->stage != RoundResult::Stage::malformed) {
      return repeat_result(previous, place);
    }
    std::ranges::move(layout_problems(draft.files, assignment), std::back_inserter(draft.problems));
    const RoundResult result =
        campaign_.judge.judge_round(assignment, place, std::move(draft.problems));
    if (draft.files == current && !previous.empty()) carry_feedback_over(previous, place);
    return result;
  }

  /// After a reply that brought no file, the earlier results are still the ones to act on.
  static void carry_feedback_over(const fs::path& previous, const fs::path& place) {
    constexpr std::string_view heading = "\nThe files are as they were, with these results:\n\n";
    const std::string earlier = read_file(previous / "feedback.md");
    const size_t carried = earlier.find(heading);
    write_file(place / "feedback.md",
               read_file(place / "feedback.md") + (carried == std::string::npos
                                                       ? std::string(heading) + earlier
                                                       : earlier.substr(carried)));
  }

  Draft generate(const Commission& commission) {
    const PipelineConfig& config = campaign_.config;
    std::shared_lock<std::shared_mutex> machine;
    if (config.generator_is_local && config.settings.timed) machine = campaign_.gate.share();
    return campaign_.generator.generate(commission);
  }

  /// Timing the same files again would let luck pass for progress.
  static RoundResult repeat_result(const fs::path& previous, const fs::path& place) {
    constexpr std::string_view notice = "Your last answer changed no file.\n\n";
    const std::string feedback = read_file(previous / "feedback.md");
    write_file(place / "feedback.md",
               feedback.starts_with(notice) ? feedback : std::string(notice) + feedback);
    const RoundResult result = stored_result(previous).value();
    store_result(place, result);
    return result;
  }

  const Campaign& campaign_;
  std::atomic<int64_t> tokens_ = 0;
  std::atomic<bool> is_stopping_ = false;
  std::atomic<bool> was_cut_short_ = false;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

}  // namespace

void run_rounds(const Campaign& campaign) { RoundRunner(campaign).run(); }

}  // namespace kb
