#include "scoring/scheme.hpp"

#include <algorithm>
#include <cmath>

namespace kb {
namespace {

constexpr double compilation_weight = 20;
constexpr double function_weight = 30;
constexpr double performance_weight = 50;

bool is_time(std::optional<double> microseconds) {
  return microseconds && std::isfinite(*microseconds) && *microseconds > 0;
}

std::optional<double> case_score(const ScoringScheme& scheme, const CaseFacts& facts) {
  return facts.score && facts.outcome == Outcome::passed ? facts.score : scheme.score_case(facts);
}

class CannScheme : public ScoringScheme {
 public:
  std::string description() const override {
    return "20 for cases that run, 30 for cases that pass, 50 for hardware-anchored performance";
  }

  std::optional<double> score_case(const CaseFacts& facts) const override { return hap(facts); }

  OperatorScore score_operator(std::span<const CaseFacts> cases, bool built) const override {
    if (!built || cases.empty()) return {};
    double compiled = 0;
    double passed = 0;
    double hap_sum = 0;
    for (const CaseFacts& facts : cases) {
      compiled += earns_compilation(facts.outcome);
      passed += facts.outcome == Outcome::passed;
      hap_sum += case_score(*this, facts).value_or(0);
    }
    const auto count = static_cast<double>(cases.size());
    OperatorScore score{.compilation = compilation_weight * compiled / count,
                        .function = function_weight * passed / count,
                        .performance = performance_weight * hap_sum / count};
    score.total = score.compilation + score.function + score.performance;
    return score;
  }

  OperatorScore full_marks() const override {
    return {compilation_weight + function_weight + performance_weight, compilation_weight,
            function_weight, performance_weight};
  }

 private:
  virtual bool earns_compilation(Outcome outcome) const {
    return outcome == Outcome::passed || outcome == Outcome::wrong;
  }
};

class CannBuildScheme : public CannScheme {
 public:
  std::string description() const override {
    return "20 for the build, 30 for cases that pass, 50 for hardware-anchored performance";
  }

 private:
  bool earns_compilation(Outcome) const override { return true; }
};

class SimpleComparisonScheme : public ScoringScheme {
 public:
  std::string description() const override {
    return "10 times the mean speed-up of the cases that pass, at most 100";
  }

  std::optional<double> score_case(const CaseFacts& facts) const override { return speedup(facts); }

  OperatorScore score_operator(std::span<const CaseFacts> cases, bool built) const override {
    double sum = 0;
    double count = 0;
    for (const CaseFacts& facts : cases) {
      if (const auto ratio = case_score(*this, facts)) {
        sum += *ratio;
        ++count;
      }
    }
    if (!built || count == 0) return {};
    return {.total = std::round(std::min(10 * sum / count, 100.0) * 1e4) / 1e4};
  }
};

/// KernelBench's fast_p: the share of cases that pass with a speed-up above p.
double fast_p(std::span<const CaseFacts> cases, double p) {
  double fast = 0;
  for (const CaseFacts& facts : cases) {
    if (facts.outcome != Outcome::passed) continue;
    const std::optional<double> ratio = speedup(facts);
    if (p > 0 && !ratio) return std::nan("");
    fast += p == 0 || *ratio > p;
  }
  return fast / static_cast<double>(cases.size());
}

class StanfordScheme : public SimpleComparisonScheme {
 public:
  std::string description() const override {
    return SimpleComparisonScheme::description() +
           "; fast_p is the share of tasks that pass with a speed-up above p";
  }

  OperatorScore score_operator(std::span<const CaseFacts> cases, bool built) const override {
    OperatorScore score = SimpleComparisonScheme::score_operator(cases, built);
    if (!built || cases.empty()) return score;
    for (const double p : {0.0, 0.5, 1.0, 1.5, 2.0}) {
      score.metrics.push_back({fmt::format("fast_{:g}", p), fast_p(cases, p)});
    }
    return score;
  }
};

class RecordingOnlyScheme : public ScoringScheme {
 public:
  std::string description() const override { return "records verdicts and times, gives no points"; }
  std::optional<double> score_case(const CaseFacts&) const override { return std::nullopt; }
  OperatorScore score_operator(std::span<const CaseFacts>, bool) const override { return {}; }
  OperatorScore full_marks() const override { return {}; }
};

}  // namespace

Json metrics_json(const std::vector<Metric>& metrics) {
  Json json = Json::object();
  for (const auto& [name, value] : metrics)
    json[name] = std::isfinite(value) ? Json(value) : Json();
  return json;
}

double baseline_cap_us(double t_hw_us) { return std::max(10 * t_hw_us, 10.0); }

std::optional<double> hap(const CaseFacts& facts) {
  if (facts.outcome != Outcome::passed || !is_time(facts.elapsed_us) || !is_time(facts.t_hw_us)) {
    return std::nullopt;
  }
  const double bound = *facts.t_hw_us;
  const double baseline = facts.baseline_us.value_or(0);
  if (!std::isfinite(baseline)) return std::nullopt;
  const double headroom = (baseline > 0 ? baseline : baseline_cap_us(bound)) - bound;
  const double denominator = (*facts.elapsed_us - bound) + headroom;
  if (denominator <= 0 || headroom < 0) return std::nullopt;
  return headroom / denominator;
}

std::optional<double> speedup(const CaseFacts& facts) {
  if (facts.outcome != Outcome::passed || !is_time(facts.elapsed_us) ||
      !is_time(facts.baseline_us)) {
    return std::nullopt;
  }
  return *facts.baseline_us / *facts.elapsed_us;
}

void add_builtin_schemes(SchemeRegistry& registry) {
  registry.add("cann", std::make_shared<CannScheme>());
  registry.add("cann_build", std::make_shared<CannBuildScheme>());
  registry.add("simple_comparison", std::make_shared<SimpleComparisonScheme>());
  registry.add("stanford", std::make_shared<StanfordScheme>());
  registry.add("recording_only", std::make_shared<RecordingOnlyScheme>());
}

}  // namespace kb
