#include "pipeline/completion.hpp"

#include <gtest/gtest.h>

namespace kb {
namespace {

TEST(Completion, JoinsTheChunksOfAStream) {
  const std::string begun =
      ": keep-alive\r\n\r\n"
      R"(data: {"choices": [{"delta": {"content": null, "reasoning_content": "hm"}}]})"
      "\r\n\r\n"
      R"(data:{"choices": [{"delta": {"content": "a"}, "finish_reason": null}]})"
      "\n\n";
  const auto whole = parse_completion(
      begun + R"(data: {"choices": [{"delta": {"content": "b"}, "finish_reason": "length"}]})"
              "\n\n"
              R"(data: {"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 2}})"
              "\n\ndata: [DONE]\n\n");
  ASSERT_TRUE(whole);
  EXPECT_EQ(whole->text, "ab");
  EXPECT_EQ(whole->finish_reason, "length");
  EXPECT_EQ(whole->usage.tokens(), 9);
  EXPECT_FALSE(parse_completion(begun));
  EXPECT_FALSE(parse_completion(begun + "data: {\"error\": \"overloaded\"}\n\ndata: [DONE]\n"));
}

TEST(Completion, TakesNothingElseForAReply) {
  const std::string deep =
      "{\"choices\": " + std::string(50'000, '[') + std::string(50'000, ']') + "}";
  for (const std::string& body : std::vector<std::string>{
           "", "<html>", "{", R"({"choices": []})", R"({"error": {"message": "no"}})", deep}) {
    EXPECT_FALSE(parse_completion(body)) << body.substr(0, 40);
  }
}

TEST(Completion, SaysWhenAReplyHasNoCount) {
  const auto completion =
      parse_completion(R"({"choices": [{"message": {"content": [{"text": "a"}]}}]})");
  EXPECT_EQ(completion->text, "a");
  EXPECT_EQ(completion->usage.uncounted_replies, 1);
}

TEST(AgentUsage, CountsCachedTokensOnceInEitherVocabulary) {
  const TokenUsage claude = usage_in_log(
      R"({"type": "assistant", "message": {"usage": {"input_tokens": 5}}})"
      "\n"
      R"({"total_cost_usd": 0.25, "usage": {"input_tokens": 5, "cache_read_input_tokens": 90, )"
      R"("cache_creation_input_tokens": 5, "output_tokens": 7}})");
  EXPECT_EQ(claude.input_tokens, 100);
  EXPECT_EQ(claude.output_tokens, 7);
  EXPECT_EQ(claude.cost_usd, 0.25);
  const std::string turn =
      R"({"usage": {"input_tokens": 100, "cached_input_tokens": 90, "output_tokens": 7}})";
  EXPECT_EQ(usage_in_log(turn + "\nnoise\n" + turn).tokens(), 214);
  EXPECT_EQ(usage_in_log("no \"usage\" here").uncounted_replies, 1);
}

}  // namespace
}  // namespace kb
