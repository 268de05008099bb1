#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>

#include "http/url.hpp"

namespace kb {

struct HttpRequest {
  std::string method = "GET";
  /// Follows the client's own path, as in "/jobs/7?wait=30". Already percent-encoded.
  std::string path;
  std::map<std::string, std::string> headers;
  std::string body;
  /// For the whole exchange.
  double timeout_seconds = 60;
};

struct HttpResponse {
  int status = 0;
  /// By name in lower case.
  std::map<std::string, std::string> headers;
  std::string body;

  /// The seconds that a Retry-After header asks for, as a number or as a date.
  std::optional<double> retry_after() const;
};

/// There was no whole response. The message names the server, and nothing of the request.
class HttpError : public std::runtime_error {
 public:
  enum class Cause {
    /// After these two, the server has not seen the request.
    unreachable,
    untrusted,
    /// After these, it may have acted on it.
    broken,
    timed_out,
    too_large,
    cancelled,
  };

  HttpError(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}

  Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

/// Talks to one server. Certificates are verified against OpenSSL's store, which SSL_CERT_FILE and
/// SSL_CERT_DIR replace. A redirect is returned and not followed, since the request's credentials
/// would go with it.
struct HttpClient {
  Url url;
  /// Asked many times a second during a request, which ends if it says yes. May be empty.
  std::function<bool()> is_cancelled;
  /// An HTTP proxy. The environment's is never used.
  std::optional<Url> proxy;

  /// Any status is a response. Each call has its own connection, so threads may share a client.
  /// Throws HttpError, or InputError for a header that holds a control character.
  HttpResponse send(HttpRequest request) const;
};

}  // namespace kb
