#include "judge/options.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace kb {
namespace {

std::string refusal_of_options(const std::string& text) {
  Settings settings;
  try {
    apply_options(settings, Json::parse(text));
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Options, EveryOneReachesAnotherMachine) {
  const Json chosen = Json::parse(R"({
    "bench_name": "other", "operator": ["exp", "add"], "level": [1, 3], "case_id": [7],
    "hidden": 4, "stop_at_first_failure": true, "device": "npu", "device_id": [0, 2],
    "processes_per_card": 3, "perf_metric_strategy": "trace_view", "profiler_level": "Level2",
    "no_freq_boost": true, "ray_hardware": "910", "no_perf": true, "warmup": 0, "repeat": 9,
    "eval_seed": 9223372036854775807, "input_dist": "normal", "checker": "mine",
    "scoring_scheme": "ours", "golden_precision": "native_npu", "sandbox": "off",
    "torch_op_guard_mode": "warn", "timeout_per_operator": 0.001, "build_timeout": 1e6,
    "memory_limit": 1.5, "cache_size": 0, "agent_skill": "技能", "base_model": "a, b",
    "harness": "true"})");
  Settings here;
  apply_options(here, chosen);
  Settings there;
  apply_options(there, Json::parse(to_text(options_of(here))));
  const Json arrived = options_of(there);
  const Json defaults = options_of(Settings());
  for (const auto& [name, value] : chosen.items()) {
    EXPECT_EQ(arrived.at(name), value) << name;
    EXPECT_NE(defaults.at(name), value) << name;
  }
  Settings untouched;
  apply_options(untouched, defaults);
  EXPECT_EQ(options_of(untouched), defaults);
}

TEST(Options, AListReplacesTheEarlierOneAndNullChangesNothing) {
  Settings settings;
  apply_options(settings, Json::parse(R"({"level": [1, "L2"], "repeat": "7"})"));
  apply_options(settings, Json::parse(R"({"level": "Level4", "repeat": null})"));
  EXPECT_EQ(settings.filter.levels, std::vector{4});
  EXPECT_EQ(settings.repeat, 7);
}

TEST(Options, AnUnknownNameGetsTheNearest) {
  EXPECT_THAT(refusal_of_options(R"({"warm_up": 1})"),
              testing::AllOf(testing::HasSubstr("'warm_up'"), testing::HasSubstr("warmup")));
  EXPECT_THAT(refusal_of_options("[]"), testing::HasSubstr("mapping"));
}

TEST(Options, ABadValueIsRefusedByName) {
  const Json bad = Json::parse(R"({
    "repeat": [0, 1.5, "five", "", [1], {}, true, 100001], "level": [0, 6, "", "x1", [[1]]],
    "eval_seed": [-2, 9223372036854775808], "device": ["tpu", "npu:", "npu:-1"],
    "no_perf": ["maybe"], "timeout_per_operator": [0, "nan", "inf"], "sandbox": ["no"]})");
  for (const auto& [name, values] : bad.items()) {
    for (const Json& value : values) {
      EXPECT_THAT(refusal_of_options(to_text({{name, value}})), testing::StartsWith(name)) << value;
    }
  }
}

}  // namespace
}  // namespace kb
