#include "http/url.hpp"

#include <arpa/inet.h>

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"

namespace kb {
namespace {

/// Removes and returns all before the first of `stops`.
std::string_view take_until(std::string_view& text, std::string_view stops) {
  const std::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

void read_authority(std::string_view label, std::string_view authority, Url& url) {
  if (authority.find('@') != std::string_view::npos) {
    throw InputError("{}: the URL must not hold a user name or a password", label);
  }
  const bool is_ipv6 = authority.starts_with('[') && authority.find(']') != std::string_view::npos;
  if (is_ipv6) authority.remove_prefix(1);
  url.host = to_lower(take_until(authority, is_ipv6 ? "]" : ":"));
  if (is_ipv6) authority.remove_prefix(1);
  const char* allowed = is_ipv6 ? "0123456789abcdef:" : "0123456789abcdefghijklmnopqrstuvwxyz.-_";
  if (url.host.empty() || url.host.find_first_not_of(allowed) != std::string::npos ||
      !(authority.empty() || authority.starts_with(':'))) {
    throw InputError("{}: the URL has no valid host", label);
  }
  url.port = url.is_secure ? 443 : 80;
  if (!authority.empty()) {
    url.port =
        parse_number(fmt::format("{}: the URL's port", label), authority.substr(1), 1, 65535);
  }
}

}  // namespace

std::string Url::origin() const {
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return fmt::format("{}://{}:{}", is_secure ? "https" : "http", is_ipv6 ? "[" + host + "]" : host,
                     port);
}

bool Url::is_loopback() const {
  in_addr address{};
  return host == "localhost" || host == "::1" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 &&
          ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET);
}

Url parse_url(std::string_view label, std::string_view text) {
  text = trim(text);
  const std::string scheme = to_lower(take_until(text, ":"));
  if ((scheme != "http" && scheme != "https") || !text.starts_with("://")) {
    throw InputError("{}: the URL must begin with http:// or https://", label);
  }
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte <= ' ' || byte == 0x7f; })) {
    throw InputError("{}: the URL holds a space or a control character", label);
  }
  text.remove_prefix(3);
  Url url{.is_secure = scheme == "https"};
  read_authority(label, take_until(text, "/?#"), url);
  url.path = take_until(text, "?#");
  while (url.path.ends_with('/')) url.path.pop_back();
  if (text.starts_with('?')) url.query = take_until(text, "#").substr(1);
  return url;
}

}  // namespace kb
