#include "pipeline/secrets.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kb {
namespace {

/// A shorter key is a placeholder, such as "EMPTY", and may well occur in a kernel's source.
constexpr size_t shortest_real_key = 8;

/// Also from the block that /proc shows, which unsetenv() leaves as it is.
void wipe_variable(const std::string& name) {
  if (char* value = std::getenv(name.c_str())) std::memset(value, 0, std::strlen(value));
  unsetenv(name.c_str());
}

}  // namespace

ApiKeys::ApiKeys(const std::vector<std::string>& variables) {
  for (const std::string& name : variables) {
    const char* value = std::getenv(name.c_str());
    if (value == nullptr || trim(value).empty()) {
      throw InputError("the environment variable {}, which api_key_env names, is not set", name);
    }
    values_[name] = trim(value);
  }
  std::vector<std::string> holders;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(split(*entry, '=').front());
    const std::string value = *entry + std::min(name.size() + 1, std::strlen(*entry));
    // A placeholder such as "anything" must not take PATH with it.
    const bool is_copy = std::ranges::any_of(values_, [&](const auto& key) {
      return key.second.size() >= shortest_real_key &&
             (trim(value) == key.second || value.ends_with(" " + key.second));
    });
    if (is_copy || values_.contains(name)) holders.push_back(name);
  }
  for (const std::string& name : holders) wipe_variable(name);
}

std::string ApiKeys::redact(std::string text) const {
  constexpr std::string_view stand_in = "[key]";
  for (const auto& [name, key] : values_) {
    if (key.size() < shortest_real_key) continue;
    std::string cleaned;
    size_t done = 0;
    for (size_t at = 0; (at = text.find(key, done)) != std::string::npos; done = at + key.size()) {
      cleaned.append(text, done, at - done).append(stand_in);
    }
    if (done > 0) text = cleaned.append(text, done);
  }
  return text;
}

}  // namespace kb
