#include "pipeline/config.hpp"

#include <gmock/gmock.h>

#include "pipeline/templates.hpp"

namespace kb {
namespace {

const std::string usual_head = "tasks: [Exp]\ntarget: cpu\n";
const std::string usual_chat = "generator: {endpoint: 'https://host/v1/', model: m}\n";

PipelineConfig config_of(const std::string& text) {
  const TemporaryDirectory directory;
  write_file(directory.path() / "p.yaml", text);
  return read_pipeline_config(directory.path() / "p.yaml", "/base", {});
}

auto is_refused_with(const std::string& words) {
  return testing::ThrowsMessage<InputError>(
      testing::AllOf(testing::HasSubstr(words), testing::Not(testing::HasSubstr("hunter2"))));
}

TEST(PipelineFile, SetsTheEvaluationsOptions) {
  const PipelineConfig config = config_of(
      "tasks: {levels: [1, L2], cases: 3}\ntarget: Ascend C\ntoken_budget: 1_000\nstart: ../mine\n"
      "evaluation: {no_perf: true, hidden: 4, cache_dir: c}\n" +
      usual_chat);
  EXPECT_EQ(config.settings.filter.levels, (std::vector{1, 2}));
  EXPECT_EQ(config.settings.hidden, 4);
  EXPECT_EQ(config.settings.device, "npu");
  EXPECT_EQ(config.settings.cache_dir, "/base/c");
  EXPECT_EQ(config.settings.labels.base_model, "m");
  EXPECT_EQ(config.start, "/mine");
  EXPECT_EQ(config.token_budget, 1000);
  EXPECT_TRUE(config.stops_when_correct);
  EXPECT_FALSE(config.generator_is_local);
  EXPECT_EQ(std::get<ChatConfig>(config.generator).endpoint.path, "/v1/chat/completions");
}

TEST(PipelineFile, TakesKeysInAnyCaseAndOptionsAsFlagsHaveThem) {
  const PipelineConfig config = config_of(
      "Tasks: {Levels: 2}\nTARGET: cpu\nSamples: 3\nEvaluation: {No-Perf: true}\n" + usual_chat);
  EXPECT_EQ(config.settings.filter.levels, std::vector{2});
  EXPECT_EQ(config.samples, 3);
  EXPECT_FALSE(config.settings.timed);
}

TEST(PipelineFile, NamesTheLineAndTheCauseButNeverAKey) {
  const std::string valid = usual_head + usual_chat;
  const std::string chat = usual_head + "generator: {model: m, endpoint: ";
  const std::vector<std::pair<std::string, std::string>> refusals{
      {valid + "sample: 2", "p.yaml:4: unknown key 'sample'; the nearest is 'samples'"},
      {valid + "samples: 0", "p.yaml:4: samples: '0' is not a whole number from 1"},
      {valid + "samples: 1.5", "'1.5' is not a whole number"},
      {valid + "evaluation:\n  hiden: 3", "p.yaml:5: unknown option 'hiden'"},
      {valid + "evaluation: {level: 1}", "level belongs under tasks, as 'levels'"},
      {valid + "evaluation: {device: npu}", "runs on the device cpu, not on npu"},
      {"tasks: []\ntarget: cpu\n" + usual_chat, "tasks is empty"},
      {"tasks: {level: 1}\ntarget: cpu\n" + usual_chat, "unknown key 'level'"},
      {"tasks: all\ntarget: cuda\n" + usual_chat, "unknown target 'cuda'"},
      {usual_head + "generator: {model: m}", "needs either `endpoint`"},
      {chat + "'https://host', api_key: hunter2}", "the nearest is 'api_key_env'"},
      {chat + "'https://host', api_key_env: sk_hunter2}", "not its value"},
      {chat + "'https://me:hunter2@host'}", "must not hold a user name or a password"},
      {chat + "'http://host', api_key_env: KEY}", "unencrypted"},
      {chat + "'https://host', parameters: {n: 2}}", "'n' cannot be among the parameters"},
      {usual_head + "generator: {command: agent --go}", "command must be a list"},
      {usual_head + "generator: {command: [agent, '{{model}}']}", "unknown placeholder {{model}}"},
      {usual_head + "generator: {command: [agent], retries: 1}",
       "'retries' belongs under a `generator` with an `endpoint`"},
      {"", "the file is empty"},
      {valid + "hidden: 3", "'hidden' belongs under `evaluation`"},
      {valid + "model: m", "'model' belongs under `generator`"},
      {valid + "Target: cpu", "twice"},
      {chat + "'https://host', samples: 2}", "'samples' belongs at the top"},
      {chat + "'https://host', temperature: 1}", "belongs under an endpoint's `parameters`"},
      {chat + "'https://host', api_key_env: $hunter2}", "without '$'"},
      {chat + "'https://host', proxy: 'https://proxy'}", "a proxy is reached by http://"},
  };
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { config_of(refusal.first); }, is_refused_with(refusal.second))
        << refusal.first;
  }
}

TEST(PipelineTemplates, FillEachPlaceholderOnce) {
  EXPECT_EQ(fill_placeholders("{{ a }} {{1, 2}} {{{b}}}", {{"a", "{{b}}"}, {"b", "B"}}),
            "{{b}} {{1, 2}} {B}");
}

TEST(PipelineTemplates, TakeOverridesAsWindowsSavesThemAndRefuseSlips) {
  const TemporaryDirectory directory;
  const auto load = [&] { return templates_with_overrides(directory.path()); };
  write_file(directory.path() / "rules.md", "\xEF\xBB\xBF规则 {{operator}}\r\n");
  write_file(directory.path() / "cpu/scaffold/csrc/mine.h", "int a[][1] = {{x}};");
  write_file(directory.path() / "cpu/scaffold/csrc/kernel.h", "");
  EXPECT_EQ(load().at("rules.md").content, "规则 {{operator}}\n");
  EXPECT_TRUE(load().contains("cpu/scaffold/csrc/mine.h"));
  EXPECT_FALSE(load().contains("cpu/scaffold/csrc/kernel.h"));

  write_file(directory.path() / "rules.md", "one\rtwo");
  EXPECT_EQ(load().at("rules.md").content, "one\ntwo");
  write_file(directory.path() / "prompt.md", "\n");
  EXPECT_THAT(load, is_refused_with("prompt.md: it is empty"));
  fs::remove(directory.path() / "prompt.md");
  write_file(directory.path() / "rules.md", "\xB9\xE6\xD4\xF2 in GBK");
  EXPECT_THAT(load, is_refused_with("UTF-8"));
  write_file(directory.path() / "rules.md", "{{results}}");
  EXPECT_THAT(load, is_refused_with("rules.md: unknown placeholder {{results}}"));
  fs::rename(directory.path() / "rules.md", directory.path() / "rule.md");
  EXPECT_THAT(load, is_refused_with("the nearest is rules.md"));
}

TEST(PipelineTemplates, StateEveryRuleThatTheManualHas) {
  const std::string manual = read_file(KERNEL_BENCH_ROOT "/docs/submission-rules.md");
  const std::string rules = builtin_templates().at("rules.md").content;
  ASSERT_THAT(manual, testing::HasSubstr("SUB-BEH-001"));
  for (size_t at = 0; (at = manual.find("SUB-BEH-0", at)) != std::string::npos; ++at) {
    EXPECT_THAT(rules, testing::HasSubstr(manual.substr(at, 11)));
  }
}

}  // namespace
}  // namespace kb
