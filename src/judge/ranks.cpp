#include "judge/ranks.hpp"

#include <algorithm>
#include <set>

#include "judge/candidate.hpp"
#include "judge/footprint.hpp"
#include "judge/rank_group.hpp"
#include "judge/rank_inputs.hpp"
#include "judge/rank_verdict.hpp"
#include "judge/seed.hpp"
#include "judge/timing.hpp"
#include "scoring/statistics.hpp"

namespace kb {
namespace {

// A short --timeout-per-operator is not meant for imports and tracing.
constexpr double least_rank_setup_seconds = 60;

// One on the inputs as the task gives them, and one on those of the key. Neither is timed, since
// both may repeat from run to run.
constexpr size_t repeatable_calls = 2;

/// What one call takes and must give, by rank.
struct RankCall {
  std::vector<Arguments> inputs;
  std::vector<RankTruth> truths;
  bool is_timed = false;
};

class RankTrial {
 public:
  RankTrial(const RankSetup& setup, const TaskSpec& task, const CaseSpec& spec, CaseRecord& record)
      : setup_(setup), task_(task), spec_(spec), record_(record), size_(world_size_of(spec)) {
    if (workbench_.card != nullptr && setup.cards.size() < size_) {
      throw CaseError(Fault::harness, "the case needs {} cards, and {} can be used", size_,
                      setup.cards.size());
    }
    Footprint(spec).require(workbench_.memory_bytes / size_);
  }

  void ask_goldens() {
    const PhaseClock::Scope phase(workbench_.clock, "references");
    RankGroup goldens(setup_, WorkerProcess::Role::golden_rank, size_, context_);
    const fs::path& file = setup_.golden.file;
    const Json hooks = goldens.ask({{"do", "load"}, {"path", path_bytes(file)}},
                                   "importing " + file.string(), setup_seconds_, Fault::task);
    makes_inputs_ = hooks.at("makes_inputs");
    call_hook_ = hooks.at("call_hook");

    while (calls_.size() < repeatable_calls) add_call(goldens);
    if (!settings_.timed) return;
    // All are held at once, so a large case gets fewer.
    const size_t room = std::max<size_t>(workbench_.memory_bytes / 4 / held_bytes(calls_[0]), 1);
    const size_t timed = std::min<size_t>(settings_.repeat, room);
    const size_t untimed = std::min<size_t>(settings_.warmup, room - timed);
    while (calls_.size() < untimed) add_call(goldens);
    Samples samples{.overhead_us = goldens.least_overhead_us()};
    while (samples.all.size() < timed) {
      samples.all.push_back(add_call(goldens));
      calls_.back().is_timed = true;
    }
    complete_anchors(goldens, median(samples.net()));
  }

  void try_candidate(const Target& target) {
    const PhaseClock::Scope phase(workbench_.clock, "candidate");
    RankGroup ranks(setup_, WorkerProcess::Role::candidate_rank, size_, context_);
    ranks.ask({{"do", "prepare"}, {"call_hook", call_hook_}, {"mode", settings_.bench.guard_mode}},
              "defining mc2_call_candidate", setup_seconds_, Fault::task);
    Samples samples{.overhead_us = settings_.timed ? ranks.least_overhead_us() : 0};
    const std::string name = name_of(target);
    ranks.ask({{"do", "load_candidate"},
               {"directory", path_bytes(setup_.site)},
               {"names", {task_.directory.filename().string(), target.name}},
               {"matched", name}},
              "importing cann_bench", setup_seconds_, Fault::candidate);

    Call call{"candidate", name, "candidate", settings_.case_timeout_seconds};
    for (const RankCall& it : calls_) {
      const RankGroup::Result result = ranks.call(call, it.inputs);
      call.timeout_seconds -= result.busy_seconds;
      if (it.is_timed) samples.all.push_back(result.wall_us);
      for (size_t rank = 0; rank < size_; ++rank) {
        note_violations(result.returned[rank]);
        examine_rank(setup_, task_, rank, ranks.worker(rank), result.returned[rank],
                     it.truths[rank], record_.outputs);
      }
    }
    if (!settings_.timed) return;
    samples.checked = samples.all;
    Timing& timing = record_.timing.emplace(summarise(samples).timing);
    timing.repeated_inputs.assign(repeated_.begin(), repeated_.end());
    if (!makes_inputs_ && has_constant_rank_input(spec_)) {
      timing.flags.emplace_back("constant_replaced");
    }
    if (timing.elapsed_us < record_.anchors.t_hw_us.value_or(0)) {
      timing.flags.emplace_back("below_hardware_bound");
    }
    record_.timing_failure = anchor_failure_;
  }

  const std::optional<Failure>& anchor_failure() const { return anchor_failure_; }

 private:
  static size_t held_bytes(const RankCall& call) {
    size_t bytes = 1;
    for (const RankTruth& truth : call.truths) bytes += truth.outputs.block.size();
    for (const Arguments& inputs : call.inputs) {
      for (const InputTensor& tensor : inputs.tensors) bytes += tensor.held() ? tensor.bytes() : 0;
    }
    return bytes;
  }

  Call golden_call(std::string function, std::string subject) const {
    return {std::move(function), std::move(subject), "references", settings_.case_timeout_seconds};
  }

  /// Gives the golden's time.
  double add_call(RankGroup& goldens) {
    const auto number = static_cast<int64_t>(calls_.size());
    const Digest key = calls_.size() < repeatable_calls
                           ? Digest(workbench_.key).add(spec_.id).add(number)
                           : fresh_key();
    const RankDraw draw = calls_.empty() ? RankDraw::as_given : RankDraw::unpredictable;
    RankCall call;
    if (makes_inputs_) call.inputs = make_inputs(goldens, key, draw);
    while (call.inputs.size() < size_) {
      call.inputs.push_back(
          default_rank_inputs(spec_, settings_.distribution, key, call.inputs.size(), draw));
    }
    const RankGroup::Result result =
        goldens.call(golden_call("golden", "mc2_distributed_golden"), call.inputs);
    for (size_t rank = 0; rank < size_; ++rank) {
      call.truths.push_back(
          take_rank_truth(goldens.worker(rank), result.returned[rank], workbench_.stack));
    }
    calls_.push_back(std::move(call));
    return result.wall_us;
  }

  std::vector<Arguments> make_inputs(RankGroup& goldens, const Digest& key, RankDraw draw) {
    const Arguments request{{{"case", {{"dict", rank_case(task_, spec_)}}},
                             {"seed", key.word(0) >> 1},
                             {"as_given", draw == RankDraw::as_given}}};
    const RankGroup::Result result = goldens.call(golden_call("inputs", "mc2_make_rank_inputs"),
                                                  std::vector(size_, request), false);
    std::vector<Arguments> inputs;
    for (const Returned& returned : result.returned) {
      const Outputs made = take_outputs(goldens.worker(inputs.size()), returned, workbench_.stack);
      const Json items = items_of(made.value);
      Arguments& own = inputs.emplace_back(Arguments{{{"inputs", items.at(0)}}});
      for (const TensorView& tensor : made.tensors) own.tensors.emplace_back(tensor);
      for (const Json& name : items.at(1)) repeated_.insert(name.get<std::string>());
    }
    return inputs;
  }

  void complete_anchors(RankGroup& goldens, double golden_us) {
    AnchorRecord& anchors = record_.anchors;
    if (!anchors.baseline_us) {
      anchors.baseline_us = anchors.baseline_raw_us = golden_us;
      anchors.baseline_source = "measured";
    }
    if (anchors.t_hw_us) return;
    try {
      Call call = golden_call("trace", "the traced golden");
      call.timeout_seconds = setup_seconds_;
      const Peaks peaks = setup_.peaks();
      double bound_us = 0;
      for (const Returned& returned : goldens.call(call, calls_.back().inputs).returned) {
        const Work work = count_work(Json::parse(returned.value.get<std::string>()));
        bound_us = std::max(bound_us, roofline(work, peaks).microseconds);
      }
      anchors.t_hw_us = bound_us;
      anchors.t_hw_source = "measured";
    } catch (...) {
      anchor_failure_ = current_failure();
    }
  }

  void note_violations(const Returned& returned) {
    // Those of one call say enough.
    if (record_.warnings.empty()) record_.warnings = returned.violations;
  }

  const RankSetup& setup_;
  Workbench& workbench_ = setup_.workbench;
  const Settings& settings_ = workbench_.settings;
  const TaskSpec& task_;
  const CaseSpec& spec_;
  CaseRecord& record_;
  size_t size_;
  Json context_ = rank_context(task_, spec_);
  double setup_seconds_ = std::max(settings_.case_timeout_seconds, least_rank_setup_seconds);
  TensorStack::Frame frame_{workbench_.stack};
  bool makes_inputs_ = false;
  /// The source of the task's mc2_call_candidate and of what it uses; empty for the default.
  std::string call_hook_;
  std::vector<RankCall> calls_;
  std::set<std::string> repeated_;
  std::optional<Failure> anchor_failure_;
};

}  // namespace

bool is_distributed(const CaseSpec& spec) {
  return spec.error.empty() && attr_is_true(spec, "mc2_distributed");
}

void run_golden_ranks(const RankSetup& setup, const TaskSpec& task, const CaseSpec& spec,
                      CaseRecord& record) {
  RankTrial trial(setup, task, spec, record);
  trial.ask_goldens();
  if (const auto& failure = trial.anchor_failure()) throw CaseError(*failure);
}

void judge_on_ranks(const RankSetup& setup, const TaskSpec& task, const CaseSpec& spec,
                    const Target& target, CaseRecord& record) {
  try {
    if (!setup.golden.script.is_null() || target.place == Target::Place::matched ||
        target.place == Target::Place::model) {
      throw CaseError(Fault::task,
                      "a multi-card case cannot use a Python golden loader or matcher");
    }
    RankTrial trial(setup, task, spec, record);
    trial.ask_goldens();
    trial.try_candidate(target);
  } catch (...) {
    record.failure = current_failure();
  }
}

}  // namespace kb
