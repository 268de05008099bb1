#pragma once

#include <map>
#include <string>
#include <vector>

namespace kb {

/// API keys. Taking them out of the environment keeps them from every process that starts later,
/// sandboxed or not.
class ApiKeys {
 public:
  /// Call it before any thread or worker starts. Throws InputError for a variable that is not set.
  explicit ApiKeys(const std::vector<std::string>& variables);

  /// By the name of the variable.
  const std::map<std::string, std::string>& values() const { return values_; }

  /// For all that comes back from a server or an agent, which may repeat a key.
  std::string redact(std::string text) const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace kb
