#include "board/comparison.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "board/conditions.hpp"
#include "report/field.hpp"
#include "report/findings.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

struct ComparisonSide {
  explicit ComparisonSide(const Json& json)
      : report(json),
        view(view_of(json)),
        times(measurements_of(json)),
        timed(is_timed(json, view)) {}

  ComparedRun headline() const {
    return {view.eval_code, timed ? view.score : std::nullopt, view.totals.passed(),
            view.totals.cases};
  }

  const Json& report;
  ReportView view;
  std::map<std::string, Measurement> times;
  bool timed;
};

bool has_passed(const CaseView& item) { return item.status == CaseStatus::success; }

/// Upstream's reports do not describe a case, so there the id must do.
bool is_same_case(const CaseView& before, const CaseView& after) {
  return before.inputs.empty() || after.inputs.empty() ||
         (before.inputs == after.inputs && before.attrs == after.attrs);
}

class Comparer {
 public:
  Comparer(const Json& before, const Json& after, const ComparisonOptions& options)
      : before_(before),
        after_(after),
        options_(options),
        compares_times_(!options.verdicts_only && before_.timed && after_.timed),
        same_key_(Field(before)["key_fingerprint"].text() ==
                  Field(after)["key_fingerprint"].text()),
        result_{.before = before_.headline(), .after = after_.headline()} {}

  RunComparison run() {
    check_conditions();
    if (before_.view.built != after_.view.built && compare_builds()) return result_;
    std::map<std::string_view, const OperatorView*> partners;
    for (const OperatorView& record : after_.view.operators) partners.emplace(record.id, &record);
    for (const OperatorView& record : before_.view.operators) {
      if (const OperatorView* partner = partners[record.id]) {
        compare_operator(record, *partner);
      } else if (record.totals.passed() > 0) {
        add_missing("operator", record.id, "");
      }
    }
    if (matched_ == 0 && before_.view.built && after_.view.built && result_.lost.empty()) {
      throw InputError("the runs have no case in common");
    }
    compare_times();
    add_notes();
    return result_;
  }

 private:
  void check_conditions() {
    const std::vector<Condition> old_ones = conditions_of(before_.report, before_.view);
    const std::vector<Condition> new_ones = conditions_of(after_.report, after_.view);
    std::vector<std::string> obstacles;
    bool only_times = true;
    for (size_t i = 0; i < old_ones.size(); ++i) {
      const auto& [name, value, affects] = old_ones[i];
      if (value == new_ones[i].value) continue;
      const std::string text = fmt::format("{} was '{}' and is '{}'", name, shortened(value, 100),
                                           shortened(new_ones[i].value, 100));
      const bool blocks =
          affects == Affects::verdicts || (affects == Affects::times && compares_times_);
      (blocks && !options_.forced ? obstacles : result_.notes).push_back(text);
      only_times = only_times && affects != Affects::verdicts;
    }
    if (!obstacles.empty()) {
      throw InputError("the runs cannot be compared. {}. {}", join(obstacles, "; "),
                       only_times ? "--verdicts-only leaves the times out"
                                  : "--force compares them all the same");
    }
    if (!result_.notes.empty()) result_.notes.emplace_back("So the scores are not comparable");
    // Otherwise a gate would pass a kernel of any speed.
    if (before_.timed && !after_.timed && !options_.verdicts_only) {
      throw InputError("the old run was timed and the new one was not; use --verdicts-only");
    }
  }

  /// Whether that is all there is to say.
  bool compare_builds() {
    const bool built = after_.view.built;
    (built ? result_.gains : result_.regressions)
        .push_back({"run", "the build", "verdict", built ? "failed" : "passed",
                    built ? "passed" : "failed"});
    return (built ? before_ : after_).view.totals.passed() == 0;
  }

  void compare_operator(const OperatorView& before, const OperatorView& after) {
    if (before.score_error.empty() != after.score_error.empty()) {
      const auto state = [](const OperatorView& it) {
        return it.score_error.empty() ? "scored" : "score withheld";
      };
      (after.score_error.empty() ? result_.gains : result_.regressions)
          .push_back({"operator", before.id, "verdict", state(before), state(after)});
    }
    std::map<std::string_view, const CaseView*> new_cases;
    for (const CaseView& item : after.cases) new_cases[item.id] = &item;
    timed_.push_back({.id = before.id});
    for (size_t i = 0; i < before.cases.size(); ++i) {
      const CaseView& item = before.cases[i];
      const bool hidden = i >= before.totals.cases;
      const auto partner = new_cases.find(item.id);
      const bool same = partner != new_cases.end() && is_same_case(item, *partner->second);
      if (hidden && !(same && same_key_)) {
        ++other_hidden_;
      } else if (partner != new_cases.end()) {
        redefined_ += !same && compares_times_;
        compare_case(item, *partner->second, compares_times_ && same && !hidden);
      } else if (has_passed(item)) {
        add_missing("case", item.id, after.task_error);
      }
    }
  }

  void add_missing(const char* scope, const std::string& id, const std::string& task_error) {
    const Difference difference{scope, id, "missing", "passed", "missing"};
    if (!task_error.empty() ||
        std::ranges::count(after_.view.incomplete_reasons, interrupted_reason) > 0) {
      result_.lost.push_back(difference);
    } else if (options_.allows_missing) {
      ++missing_;
    } else {
      result_.regressions.push_back(difference);
    }
  }

  void compare_case(const CaseView& before, const CaseView& after, bool with_time) {
    ++matched_;
    Difference verdict{"case", before.id, "verdict", outcome_text(before), outcome_text(after)};
    const auto is_lost = [](const CaseView& item) {
      return !has_passed(item) && !blames_candidate(item.fault);
    };
    if (is_lost(before)) {
      ++without_old_verdict_;
    } else if (has_passed(before) != has_passed(after)) {
      (has_passed(after) ? result_.gains
       : is_lost(after)  ? result_.lost
                         : result_.regressions)
          .push_back(std::move(verdict));
    } else if (with_time && before_.times.contains(before.id)) {
      const Measurement& old_time = before_.times.at(before.id);
      if (const auto new_time = after_.times.find(after.id); new_time != after_.times.end()) {
        timed_.back().case_ids.push_back(before.id);
        timed_.back().pairs.push_back({old_time, new_time->second});
      } else {
        result_.lost.push_back({"case", before.id, "time", time_text(old_time.us), "no time"});
      }
    }
  }

  /// A change too small to show in any one case shows in an operator's mean, or in the run's.
  void compare_times() {
    std::erase_if(timed_, [](const TimedOperator& record) { return record.pairs.empty(); });
    std::vector<std::vector<TimePair>> by_operator;
    std::vector<TimePair> all;
    for (const TimedOperator& record : timed_) {
      by_operator.push_back(record.pairs);
      all.insert(all.end(), record.pairs.begin(), record.pairs.end());
    }
    const ChangeMeter meter(by_operator, options_.drift.value_or(usual_drift(after_.report)));
    if (timed_.size() > 1) add_time({"run", "all operators"}, meter.measure(all, 1));
    for (const auto& [id, case_ids, pairs] : timed_) {
      if (pairs.size() > 1) add_time({"operator", id}, meter.measure(pairs, timed_.size()));
      for (size_t i = 0; i < pairs.size(); ++i) {
        add_time({.scope = "case",
                  .id = case_ids[i],
                  .before = time_text(pairs[i].before.us),
                  .after = time_text(pairs[i].after.us)},
                 meter.measure(std::span(pairs).subspan(i, 1), all.size()));
      }
    }
    if (std::ranges::any_of(all, [](const TimePair& it) {
          return !it.before.has_samples || !it.after.has_samples;
        })) {
      result_.notes.emplace_back("Some times have too few samples, so their scatter is assumed");
    }
  }

  void add_time(Difference difference, const TimeChange& change) {
    difference.kind = "time";
    difference.time = change;
    const double limit = 1 + options_.tolerance;
    (change.low > limit        ? result_.regressions
     : change.high < 1 / limit ? result_.gains
                               : result_.undecided)
        .push_back(std::move(difference));
  }

  void add_notes() {
    std::set<std::string_view> old_ids;
    for (const OperatorView& record : before_.view.operators) {
      for (const CaseView& item : record.cases) old_ids.insert(item.id);
    }
    size_t added = 0;
    size_t added_passes = 0;
    for (const OperatorView& record : after_.view.operators) {
      for (const CaseView& item : std::span(record.cases).first(record.totals.cases)) {
        added += !old_ids.contains(item.id);
        added_passes += !old_ids.contains(item.id) && has_passed(item);
      }
    }
    const auto note = [&](size_t count, std::string_view noun, std::string_view why) {
      if (count > 0)
        result_.notes.push_back(fmt::format("Not compared: {} {}", counted(count, noun), why));
    };
    note(added, "case", fmt::format("only in the new run, of which {} passed", added_passes));
    note(missing_, "result", "only in the old run");
    note(redefined_, "time", "of a case whose inputs or attrs changed");
    note(other_hidden_, "hidden case", "that the new run did not draw");
    note(without_old_verdict_, "case", "that the old run lost");
    if (const auto time = seconds_of(after_.view.timestamp);
        time && time < seconds_of(before_.view.timestamp)) {
      result_.notes.emplace_back("The new run is dated before the old one");
    }
  }

  struct TimedOperator {
    std::string id;
    std::vector<std::string> case_ids;
    std::vector<TimePair> pairs;
  };

  ComparisonSide before_;
  ComparisonSide after_;
  ComparisonOptions options_;
  bool compares_times_;
  bool same_key_;
  RunComparison result_;
  std::vector<TimedOperator> timed_;
  size_t matched_ = 0;
  size_t missing_ = 0;
  size_t redefined_ = 0;
  size_t other_hidden_ = 0;
  size_t without_old_verdict_ = 0;
};

}  // namespace

RunComparison compare_reports(const Json& before, const Json& after,
                              const ComparisonOptions& options) {
  return Comparer(before, after, options).run();
}

}  // namespace kb
