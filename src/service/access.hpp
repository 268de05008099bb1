#pragma once

#include <string>
#include <vector>

#include "service/http_server.hpp"

namespace kb {

inline constexpr const char* token_variable = "KERNEL_BENCH_TOKEN";

/// The token in `file`, which is made, for its owner's eyes only, if there is none. Throws
/// InputError for one that is too short or could not travel in a header.
std::string load_token(const fs::path& file);

/// Who may ask what. Each check throws RequestRefused.
struct AccessRules {
  std::string token;
  /// By which browsers may reach the server, besides addresses and "localhost".
  std::vector<std::string> host_names;

  void require_token(std::string_view offered) const;
  /// The token, in the Authorization header.
  void require_bearer(const Incoming& request) const;

  /// For what needs no bearer. Refuses a name that another site may have pointed at this machine,
  /// to read its pages through a visitor's browser, and a post from another site's page.
  void require_own_site(const Incoming& request) const;
};

}  // namespace kb
