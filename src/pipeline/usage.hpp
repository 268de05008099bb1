#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/json.hpp"

namespace kb {

struct TokenUsage {
  /// Cached ones included.
  int64_t input_tokens = 0;
  /// Reasoning included.
  int64_t output_tokens = 0;
  /// Replies of an endpoint, or sessions of an agent.
  int64_t replies = 0;
  /// Those that came without a count.
  int64_t uncounted_replies = 0;
  /// Only where the generator says so itself.
  std::optional<double> cost_usd;

  int64_t tokens() const { return input_tokens + output_tokens; }
  TokenUsage& operator+=(const TokenUsage& other);
};

/// Of one reply, from its `usage` object in OpenAI's or Anthropic's words, or from null.
TokenUsage usage_of_reply(const Json& usage);

/// Of one session: the sum over the lines of `log` that are JSON objects with a `usage`.
TokenUsage usage_in_log(std::string_view log);

Json to_json(const TokenUsage& usage);
TokenUsage usage_from_json(const Json& json);

/// The member, or null if `json` is no object or lacks it. For JSON of which nothing is promised.
const Json& member_or_null(const Json& json, const char* key);

/// Discarded if it is no JSON, or so deep that copying it would overflow the stack.
Json parse_foreign_json(std::string_view text);

}  // namespace kb
