#pragma once

#include <string>
#include <string_view>

namespace kb {

/// An http or https address.
struct Url {
  bool is_secure = false;
  /// In lower case. An IPv6 address has no brackets here.
  std::string host;
  int port = 0;
  /// Empty, or with a slash at the start and none at the end.
  std::string path;
  /// Without the question mark.
  std::string query;

  /// As in "https://example.org:443".
  std::string origin() const;
  bool is_loopback() const;
};

/// Throws InputError, whose message begins with `label`. Refuses a user name or a password, and
/// never repeats the text, which may hold one.
Url parse_url(std::string_view label, std::string_view text);

}  // namespace kb
