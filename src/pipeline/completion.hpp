#pragma once

#include <optional>
#include <string>

#include "pipeline/usage.hpp"

namespace kb {

/// One answer of an OpenAI-compatible /chat/completions.
struct ChatCompletion {
  std::string text;
  /// As in "stop", "length" or "content_filter"; may be empty.
  std::string finish_reason;
  TokenUsage usage;
};

/// Reads a JSON object, or a whole stream of server-sent events. Gives nothing for anything else,
/// such as an error with status 200 or a stream that broke off.
std::optional<ChatCompletion> parse_completion(std::string_view body);

/// What a server says in the body of an error, in one short line.
std::string complaint_in(std::string_view body);

}  // namespace kb
