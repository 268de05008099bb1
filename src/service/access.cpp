#include "service/access.hpp"

#include <arpa/inet.h>
#include <openssl/crypto.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "judge/seed.hpp"
#include "suite/document.hpp"

namespace kb {
namespace {

constexpr size_t shortest_token = 16;
constexpr size_t longest_token = 512;

/// Of a Host header's value; empty if that is malformed.
std::string host_in(std::string_view authority) {
  try {
    return parse_url("Host", fmt::format("http://{}", authority)).host;
  } catch (const InputError&) {
    return "";
  }
}

bool is_address(const std::string& host) {
  in6_addr address{};
  return inet_pton(AF_INET, host.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &address) == 1;
}

}  // namespace

std::string load_token(const fs::path& file) {
  if (!fs::exists(file)) {
    write_file(file, [](int fd) {
      if (fchmod(fd, S_IRUSR | S_IWUSR) != 0) throw_errno("cannot protect the token");
      const std::string line = fresh_key().hex() + "\n";
      write_all(fd, std::as_bytes(std::span(line)));
      if (fsync(fd) != 0) throw_errno("cannot write the token");
    });
  }
  const std::string content = read_document(file);
  const std::string_view token = trim(content);
  // httplib takes a percent sign in a header for the start of an escape.
  const auto is_plain = [](char letter) { return letter > ' ' && letter <= '~' && letter != '%'; };
  if (token.size() < shortest_token || token.size() > longest_token ||
      !std::ranges::all_of(token, is_plain)) {
    throw InputError(
        "{}: the token must be one word of {} to {} ASCII characters, without '%'; delete the file "
        "to have a new one made",
        file.string(), shortest_token, longest_token);
  }
  return std::string(token);
}

void AccessRules::require_token(std::string_view offered) const {
  offered = trim(offered);
  if (offered.size() != token.size() ||
      CRYPTO_memcmp(offered.data(), token.data(), token.size()) != 0) {
    throw RequestRefused(http_unauthorized, "the token is {}",
                         offered.empty() ? "missing" : "wrong");
  }
}

void AccessRules::require_bearer(const Incoming& request) const {
  constexpr std::string_view scheme = "bearer ";
  const std::string header = request.header("authorization");
  if (!to_lower(header).starts_with(scheme)) {
    throw RequestRefused(http_unauthorized, "send the header 'Authorization: Bearer TOKEN'");
  }
  require_token(std::string_view(header).substr(scheme.size()));
}

void AccessRules::require_own_site(const Incoming& request) const {
  const auto is_named = [&](const std::string& host) {
    return std::ranges::count(host_names, host, to_lower) > 0;
  };
  const std::string authority = request.header("host");
  const std::string host = host_in(authority);
  if (host != "localhost" && !is_address(host) && !is_named(host)) {
    throw RequestRefused(http_forbidden,
                         "this server does not go by the name '{:.100}'; its operator can add that "
                         "with --allow-host",
                         host);
  }
  const std::string origin = request.header("origin");
  if (request.method == "GET" || origin.empty()) return;
  const std::string from = origin.substr(origin.rfind('/') + 1);
  // Behind a proxy, the browser knows the server by another name than the request does.
  if (from != authority && (host_in(from) == host || !is_named(host_in(from)))) {
    throw RequestRefused(http_forbidden, "the form was sent from another site");
  }
}

}  // namespace kb
