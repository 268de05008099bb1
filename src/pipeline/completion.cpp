#include "pipeline/completion.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

std::string string_or_empty(const Json& json) {
  return json.is_string() ? json.get<std::string>() : "";
}

/// Adds a whole completion or a chunk of one. False if it has no choice.
bool add_choice(const Json& json, const char* message_key, ChatCompletion& completion) {
  if (member_or_null(json, "usage").is_object())
    completion.usage = usage_of_reply(json.at("usage"));
  const Json& choices = member_or_null(json, "choices");
  if (!choices.is_array() || choices.empty()) return false;
  const Json& content = member_or_null(member_or_null(choices.front(), message_key), "content");
  completion.text += string_or_empty(content);
  if (content.is_array()) {
    for (const Json& part : content)
      completion.text += string_or_empty(member_or_null(part, "text"));
  }
  if (const Json& reason = member_or_null(choices.front(), "finish_reason"); reason.is_string()) {
    completion.finish_reason = reason.get<std::string>();
  }
  return true;
}

bool add_events(std::string_view body, ChatCompletion& completion) {
  constexpr std::string_view field = "data:";
  for (const std::string_view line : split(body, '\n')) {
    if (!line.starts_with(field)) continue;
    const std::string_view data = trim(line.substr(field.size()));
    if (data == "[DONE]") return true;
    const Json chunk = parse_foreign_json(data);
    if (!member_or_null(chunk, "error").is_null()) return false;
    add_choice(chunk, "delta", completion);
  }
  return !completion.finish_reason.empty();
}

}  // namespace

std::optional<ChatCompletion> parse_completion(std::string_view body) {
  ChatCompletion completion{.usage = usage_of_reply(nullptr)};
  const bool is_whole = trim(body).starts_with('{')
                            ? add_choice(parse_foreign_json(body), "message", completion)
                            : add_events(body, completion);
  if (!is_whole || completion.finish_reason == "error") return std::nullopt;
  return completion;
}

std::string complaint_in(std::string_view body) {
  const Json json = parse_foreign_json(body);
  std::string text = string_or_empty(member_or_null(member_or_null(json, "error"), "message"));
  if (text.empty()) text = trim(body);
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  return shortened(text, 400);
}

}  // namespace kb
