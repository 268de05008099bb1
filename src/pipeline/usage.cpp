#include "pipeline/usage.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace kb {
namespace {

int64_t sum_of_counts(const Json& usage, std::initializer_list<const char*> keys) {
  // Bounded, so that no sum overflows.
  constexpr double most_tokens = 1e12;
  int64_t sum = 0;
  for (const char* key : keys) {
    const Json& count = member_or_null(usage, key);
    if (!count.is_number()) continue;
    sum += static_cast<int64_t>(std::clamp(count.get<double>(), 0.0, most_tokens));
  }
  return sum;
}

}  // namespace

const Json& member_or_null(const Json& json, const char* key) {
  static const Json null;
  const auto found = json.find(key);
  return found == json.end() ? null : *found;
}

Json parse_foreign_json(std::string_view text) {
  constexpr int deepest = 100;
  bool too_deep = false;
  const auto keeps = [&](int depth, Json::parse_event_t, const Json&) {
    too_deep |= depth > deepest;
    return !too_deep;
  };
  Json json = Json::parse(text, keeps, false);
  return too_deep ? Json(Json::value_t::discarded) : std::move(json);
}

TokenUsage& TokenUsage::operator+=(const TokenUsage& other) {
  input_tokens += other.input_tokens;
  output_tokens += other.output_tokens;
  replies += other.replies;
  uncounted_replies += other.uncounted_replies;
  if (other.cost_usd) cost_usd = cost_usd.value_or(0) + *other.cost_usd;
  return *this;
}

TokenUsage usage_of_reply(const Json& usage) {
  TokenUsage counted{.replies = 1, .uncounted_replies = usage.is_object() ? 0 : 1};
  if (usage.contains("prompt_tokens")) {
    counted.input_tokens = sum_of_counts(usage, {"prompt_tokens"});
    counted.output_tokens = sum_of_counts(usage, {"completion_tokens"});
  } else {
    // Anthropic counts its cached tokens apart; OpenAI's cached_input_tokens are among the others.
    counted.input_tokens = sum_of_counts(
        usage, {"input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"});
    counted.output_tokens = sum_of_counts(usage, {"output_tokens"});
  }
  return counted;
}

TokenUsage usage_in_log(std::string_view log) {
  TokenUsage sum;
  for (const std::string_view line : split(log, '\n')) {
    if (!line.starts_with('{') || line.find("\"usage\"") == std::string_view::npos) continue;
    const Json event = parse_foreign_json(line);
    if (!member_or_null(event, "usage").is_object()) continue;
    TokenUsage part = usage_of_reply(event.at("usage"));
    if (const Json& cost = member_or_null(event, "total_cost_usd"); cost.is_number()) {
      part.cost_usd = cost.get<double>();
    }
    sum += part;
  }
  sum.uncounted_replies = sum.replies == 0 ? 1 : 0;
  sum.replies = 1;
  return sum;
}

Json to_json(const TokenUsage& usage) {
  return {{"input_tokens", usage.input_tokens},
          {"output_tokens", usage.output_tokens},
          {"replies", usage.replies},
          {"uncounted_replies", usage.uncounted_replies},
          {"cost_usd", or_null(usage.cost_usd)}};
}

TokenUsage usage_from_json(const Json& json) {
  TokenUsage usage{json.at("input_tokens"), json.at("output_tokens"), json.at("replies"),
                   json.at("uncounted_replies")};
  if (json.at("cost_usd").is_number()) usage.cost_usd = json.at("cost_usd").get<double>();
  return usage;
}

}  // namespace kb
